import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHANGE_LIMITS } from '#shared/changes.ts';
import { listChanges } from './diffs.ts';
import { dropSnapshots, keepSnapshots } from './snapshot-refs.ts';
import { takeSnapshot } from './snapshots.ts';
import { createTestProject, type TestProject } from './test-project.ts';

async function captured({ repository, git }: TestProject) {
  const names = git('ls-tree', '-r', '-z', '--full-tree', '--name-only', await takeSnapshot(repository));
  return names.split('\0').filter(Boolean);
}

test("leaves the user's index and refs alone, even while the index is locked", async () => {
  const project = await createTestProject({ a: '1' });
  const { repository, git, write } = project;
  write({ staged: '1' });
  git('add', 'staged');
  write({ a: '2', new: '1', '.git/index.lock': '' });
  const state = () => [readFileSync(join(repository.gitDir, 'index')), git('for-each-ref'), git('reflog', '--all')];
  const before = state();
  expect(await captured(project)).toEqual(['a', 'new', 'staged']);
  expect(state()).toEqual(before);
});

test('follows ignore rules as they change, and keeps tracked files that match one', async () => {
  const project = await createTestProject({ 'kept.log': '1' });
  const { sandbox, write } = project;
  sandbox.write(join(sandbox.home, '.config/git/ignore'), 'global\n');
  write({ global: '', local: '', 'a.log': '', 'deps/a': '' });
  expect(await captured(project)).toEqual(['a.log', 'deps/a', 'kept.log', 'local']);
  write({ '.gitignore': '*.log\ndeps\n' });
  expect(await captured(project)).toEqual(['.gitignore', 'kept.log', 'local']);
  write({ '.git/info/exclude': 'local\n', 'kept.log': null });
  expect(await captured(project)).toEqual(['.gitignore']);
  write({ 'kept.log': '2' });
  expect(await captured(project)).toEqual(['.gitignore', 'kept.log']);
});

test('holds only the project when it is a subfolder, from before its first file', async () => {
  const project = await createTestProject(undefined, { subfolder: 'mi año/[app]' });
  project.write({ '../outside': '', '../../.gitignore': '*.log\n' });
  expect(await captured(project)).toEqual([]);
  project.write({ 'ñ.txt': '', 'a.log': '' });
  expect(await captured(project)).toEqual(['ñ.txt']);
});

test('treats nested repositories as folders', async () => {
  const project = await createTestProject({ lib: 'a file at first' });
  await takeSnapshot(project.repository);
  project.write({ lib: null, 'lib/a': '', 'lib/inner/b': '' });
  for (const folder of ['lib', 'lib/inner', 'empty']) project.git('init', folder);
  project.git('-C', 'lib', 'commit', '--allow-empty', '-m', 'Start');
  expect(await captured(project)).toEqual(['lib/a', 'lib/inner/b']);
});

test('records a giant file without storing it, and a name that is not UTF-8', async () => {
  const { repository, git, write } = await createTestProject();
  write({ giant: '' });
  truncateSync(join(repository.folder, 'giant'), CHANGE_LIMITS.snapshotFileBytes + 1);
  writeFileSync(Buffer.from(join(repository.folder, 'año'), 'latin1'), '');
  const tree = await takeSnapshot(repository);
  expect(Number(git('cat-file', '-s', `${tree}:giant`))).toBeLessThan(100);
  expect(git('ls-tree', '--name-only', tree)).toBe('"a\\361o"\ngiant');
  expect(await takeSnapshot(repository)).toBe(tree);
});

test('concurrent callers agree, and a damaged warm index or its lock does no harm', async () => {
  const { repository, write } = await createTestProject({ a: '1', 'b/c': '1' });
  const trees = await Promise.all(Array.from({ length: 6 }, () => takeSnapshot({ ...repository })));
  expect(new Set(trees).size).toBe(1);
  for (const name of ['warm-index', 'warm-index.lock']) writeFileSync(join(repository.privateDir, name), 'cut');
  expect(await takeSnapshot(repository)).toBe(trees[0]);
  write({ a: '2' });
  expect(await takeSnapshot(repository)).not.toBe(trees[0]);
});

test('kept snapshots survive garbage collection, unseen in the log, until their chat drops them', async () => {
  const { repository, git, write } = await createTestProject({ a: '1' });
  const log = git('log', '--all');
  write({ b: 'first' });
  const from = await takeSnapshot(repository);
  write({ b: 'second' });
  const to = await takeSnapshot(repository);
  await keepSnapshots(repository, 'chat', [from]);
  await keepSnapshots(repository, 'chat', [to, to]);
  await keepSnapshots(repository, 'chat-2', [from]);
  git('gc', '--prune=now');
  expect(git('log', '--all')).toBe(log);
  expect(await listChanges(repository, from, to)).toHaveLength(1);

  await dropSnapshots(repository, 'chat');
  git('gc', '--prune=now');
  expect(git('show', `${from}:b`)).toBe('first');
  await expect(listChanges(repository, from, to)).rejects.toMatchObject({ notice: { code: 'gitSnapshotGone' } });
  expect(git('show', `${await takeSnapshot(repository)}:b`)).toBe('second');
});
