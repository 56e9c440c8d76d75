import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitPaths, uncommittedChanges } from './commit.ts';
import { listChanges, readFileDiff } from './diffs.ts';
import { FileIndex } from './file-index.ts';
import { mergeWorktree } from './merge.ts';
import { openRepository } from './repository.ts';
import { dropSnapshots, keepSnapshots } from './snapshot-refs.ts';
import { takeSnapshot } from './snapshots.ts';
import { createTestProject } from './test-project.ts';
import { revertChanges } from './undo.ts';
import { createWorktree, removeWorktree } from './worktrees.ts';

test('tells a missing Git from a folder that is in no repository, or is ignored by it', async () => {
  const { sandbox, repository, write } = await createTestProject({ '.gitignore': 'ignored/\n' });
  write({ 'ignored/a': '' });
  expect(await openRepository(sandbox.project, { ...repository, env: { PATH: sandbox.bin } })).toBe('no-git');
  for (const folder of [sandbox.home, ...['ignored', 'gone', '.git'].map((name) => join(sandbox.project, name))]) {
    expect(await openRepository(folder, repository)).toBe('no-repository');
  }
});

test('opens a subfolder through a symlink, whatever Git variables are inherited', async () => {
  const { sandbox, repository } = await createTestProject(undefined, { subfolder: 'mi año/[app]' });
  symlinkSync(repository.folder, join(sandbox.home, 'link'));
  const env = { ...sandbox.env, GIT_DIR: sandbox.home, GIT_WORK_TREE: sandbox.home };
  expect(await openRepository(join(sandbox.home, 'link'), { ...repository, env })).toMatchObject({
    root: sandbox.project,
    folder: join(sandbox.project, 'mi año/[app]'),
    prefix: 'mi año/[app]/',
  });
});

test("an untrusted folder's configuration runs nothing", async () => {
  const attributes = '*.dat filter=a=b.c\n*.only filter=late\n*.txt diff=x merge=x\n';
  const files = { '.gitattributes': attributes, 'a.dat': '1', 'b.only': '1', 'a.txt': '1\n', 'b.txt': '1\n' };
  const { sandbox, repository, git, write, script } = await createTestProject(files, { trusted: false });
  const log = join(sandbox.root, 'ran');
  const program = (name: string, path = join(sandbox.bin, name)) => script(path, `echo ${name} >> ${log}`);
  const keys = ['core.fsmonitor', 'core.pager', 'diff.external', 'diff.x.textconv', 'merge.x.driver', 'gpg.program'];
  for (const key of [...keys, 'filter.a=b.c.clean', 'filter.a=b.c.smudge']) git('config', key, program(key));
  git('config', 'commit.gpgSign', 'true');
  git('config', 'branch.main.mergeOptions', '--squash');
  const late = sandbox.write(join(sandbox.root, 'late'), `[filter "late"]\nsmudge = ${program('late')}\nclean = late`);
  git('config', 'includeIf.onbranch:work.path', late);
  const hooks = [
    'pre-commit',
    'post-commit',
    'post-checkout',
    'post-merge',
    'reference-transaction',
    'post-index-change',
  ];
  for (const hook of hooks) program(hook, join(repository.gitDir, 'hooks', hook));

  const from = await takeSnapshot(repository);
  write({ 'a.dat': '2', 'a.txt': '2\n' });
  const to = await takeSnapshot(repository);
  await keepSnapshots(repository, 'chat', [from, to]);
  await listChanges(repository, from, to);
  await readFileDiff(repository, from, to, { path: 'a.txt' });
  await uncommittedChanges(repository);
  await new FileIndex(repository).search('a', 5);
  await expect(commitPaths(repository, { paths: ['a.dat'], message: 'Raw' })).rejects.toMatchObject({
    notice: { code: 'gitFilterNeedsTrust', path: 'a.dat' },
  });
  await revertChanges(repository, { from, to, paths: ['a.dat'] });
  const worktree = await createWorktree(repository, { folder: join(sandbox.data, 'work'), branch: 'work' });
  await commitPaths(repository, { paths: ['a.txt'], message: 'Edit' });
  sandbox.write(join(worktree.folder, 'a.txt'), '3\n');
  expect(await mergeWorktree(repository, worktree, { message: 'Clash' })).toEqual({ conflicts: ['a.txt'] });
  sandbox.write(join(worktree.folder, 'a.txt'), '2\n');
  sandbox.write(join(worktree.folder, 'b.txt'), '2\n');
  expect(await mergeWorktree(repository, worktree, { message: 'Agree' })).toEqual({ merged: ['b.txt'] });
  await removeWorktree(repository, worktree);
  await dropSnapshots(repository, 'chat');
  expect(existsSync(log) && readFileSync(log, 'utf8')).toBe(false);

  git('status');
  expect(readFileSync(log, 'utf8')).toContain('core.fsmonitor');
});

test('in a trusted folder, only a commit or a merge runs hooks', async () => {
  const { sandbox, repository, write, script } = await createTestProject({ a: '1' });
  const log = join(sandbox.root, 'ran');
  for (const hook of ['pre-commit', 'post-checkout', 'post-merge', 'reference-transaction', 'post-index-change']) {
    script(join(repository.gitDir, 'hooks', hook), `echo ${hook} >> ${log}`);
  }
  write({ a: '2' });
  await keepSnapshots(repository, 'chat', [await takeSnapshot(repository)]);
  await uncommittedChanges(repository);
  const worktree = await createWorktree(repository, { folder: join(sandbox.data, 'work'), branch: 'work' });
  expect(existsSync(log)).toBe(false);

  await commitPaths(repository, { paths: ['a'], message: 'Edit' });
  expect(readFileSync(log, 'utf8')).toContain('pre-commit');
  rmSync(log);
  sandbox.write(join(worktree.folder, 'b'), '1');
  await mergeWorktree(repository, worktree, { message: 'Add' });
  expect(readFileSync(log, 'utf8')).toContain('post-merge');
});
