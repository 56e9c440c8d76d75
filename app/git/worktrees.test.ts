import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listChanges } from './diffs.ts';
import { mergeWorktree } from './merge.ts';
import { openRepository, type Repository } from './repository.ts';
import { takeSnapshot } from './snapshots.ts';
import { createTestProject } from './test-project.ts';
import { createWorktree, removeWorktree, worktreeState } from './worktrees.ts';

async function withWorktree(files: Record<string, string>) {
  const project = await createTestProject(files, { subfolder: 'mi app' });
  const { sandbox, repository } = project;
  const worktree = await createWorktree(repository, { folder: join(sandbox.data, 'trees/año'), branch: 'relevo/x' });
  return {
    ...project,
    worktree,
    work: (path: string, content: string) => sandbox.write(join(worktree.folder, path), content),
    merge: () => mergeWorktree(repository, worktree, { message: 'Finish' }),
  };
}

test("work is checkpointed, merged beside the user's own edits and cleaned up", async () => {
  const { repository, worktree, git, write, commitAll, disk, work, merge } = await withWorktree({ a: '1', b: '1' });
  expect(worktree).toMatchObject({ folder: join(worktree.root, 'mi app'), branch: 'relevo/x', base: 'main' });
  const linked = (await openRepository(worktree.folder, repository)) as Repository;
  const from = await takeSnapshot(linked);
  work('a', '2');
  expect(await listChanges(linked, from, await takeSnapshot(linked))).toMatchObject([{ path: 'a' }]);
  expect(await worktreeState(repository, worktree)).toEqual({ uncommitted: ['a'], unmergedCommits: 0 });

  write({ c: '1' });
  commitAll();
  write({ b: 'staged' });
  git('add', 'b');
  expect(await merge()).toEqual({ merged: ['a'] });
  expect(disk()).toEqual({ a: '2', b: 'staged', c: '1' });
  expect([git('status', '--short'), git('log', '-1', '--format=%s', 'HEAD^2')]).toEqual(['M  b', 'Finish']);
  expect(await merge()).toEqual({ merged: [] });

  await removeWorktree(repository, worktree);
  expect([existsSync(worktree.root), existsSync(linked.privateDir), git('branch')]).toEqual([false, false, '* main']);
});

test('a merge that meets local edits, a conflict or another branch changes nothing', async () => {
  const { git, write, commitAll, disk, work, merge } = await withWorktree({ a: '1', '.gitignore': '.env\n' });
  for (const path of ['a', 'new', '.env', '.gitignore']) work(path, 'theirs');
  write({ a: 'mine', new: 'mine', '.env': 'mine' });
  const before = disk();
  expect(await merge()).toEqual({ localEdits: ['.env', 'a', 'new'] });
  commitAll();
  const head = git('rev-parse', 'HEAD');
  expect(await merge()).toEqual({ conflicts: ['a', 'new'] });
  git('switch', '-c', 'other');
  await expect(merge()).rejects.toMatchObject({ notice: { code: 'gitNotOnBase', base: 'main' } });
  expect([disk(), git('status', '--short'), git('rev-parse', 'HEAD')]).toEqual([before, '', head]);
});

test('removal never discards work, on the branch or off it, even when the folder is gone', async () => {
  const { repository, worktree, git, work, merge } = await withWorktree({ a: '1' });
  const refusal = () => removeWorktree(repository, worktree).catch((error) => error.notice);
  work('a', '2');
  expect(await refusal()).toMatchObject({ code: 'gitWorktreeHasWork', files: 1, commits: 0 });
  git('-C', worktree.root, 'switch', '--detach');
  git('-C', worktree.root, 'commit', '-am', 'Off the branch');
  expect(await refusal()).toMatchObject({ files: 0, commits: 1 });
  git('-C', worktree.root, 'switch', '-C', worktree.branch);
  rmSync(worktree.root, { recursive: true });
  expect(await refusal()).toMatchObject({ files: 0, commits: 1 });
  expect(await merge()).toEqual({ merged: ['a'] });
  await removeWorktree(repository, worktree);
  expect(git('branch')).toBe('* main');
});

test('says why a worktree cannot be created, and leaves no branch behind', async () => {
  const { sandbox, repository, git, write, commitAll } = await createTestProject();
  const refusal = (branch: string, folder = join(sandbox.data, 'tree')) =>
    createWorktree(repository, { folder, branch }).catch((error) => error.notice.code);
  expect(await refusal('x')).toBe('gitNoCommit');
  write({ a: '1' });
  commitAll();
  expect(await refusal('main')).toBe('gitBranchExists');
  expect(await refusal('--force')).toBe('gitBadBranchName');
  expect(await refusal('x', sandbox.home)).toBe('gitFailed');
  expect(git('branch')).toBe('* main');
});

test('a staged rename that was reversed on disk is no work, and what exists only in the index is', async () => {
  const { repository, worktree, git, work } = await withWorktree({ a: '1', b: '1\n2' });
  git('-C', worktree.folder, 'mv', 'a', 'c');
  renameSync(join(worktree.folder, 'c'), join(worktree.folder, 'a'));
  work('b', 'staged');
  git('-C', worktree.folder, 'add', 'b');
  work('b', '1\n2');
  expect((await worktreeState(repository, worktree)).uncommitted).toEqual(['b']);
  git('-C', worktree.folder, 'add', 'b');
  await removeWorktree(repository, worktree);
  expect([existsSync(worktree.root), git('branch')]).toEqual([false, '* main']);
});

test('discarding removes a worktree with all its work, and leaves the project as it was', async () => {
  const { repository, worktree, git, work, disk } = await withWorktree({ a: '1' });
  work('a', '2');
  git('-C', worktree.root, 'commit', '-am', 'Unmerged');
  work('new', '1');
  await removeWorktree(repository, worktree, { discard: true });
  expect([existsSync(worktree.root), git('branch'), disk()]).toEqual([false, '* main', { a: '1' }]);
});
