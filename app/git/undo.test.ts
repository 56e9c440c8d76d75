import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHANGE_LIMITS, pathsOf } from '#shared/changes.ts';
import { listChanges } from './diffs.ts';
import { takeSnapshot } from './snapshots.ts';
import { createTestProject, type TestProject } from './test-project.ts';
import { revertChanges } from './undo.ts';
import { readWorkingFile, replaceFiles } from './working-files.ts';

async function turn({ repository }: TestProject, work: () => void) {
  const from = await takeSnapshot(repository);
  work();
  const to = await takeSnapshot(repository);
  const paths = (await listChanges(repository, from, to)).flatMap(pathsOf);
  return {
    undo: (only = paths) => revertChanges(repository, { from, to, paths: only }),
    redo: () => revertChanges(repository, { from: to, to: from, paths }),
  };
}

const text = (first: string, last: string) => `${first}\r\n2\r\n3\r\n4\r\n${last}\r\n`;

test('keeps later edits, other paths and private permissions', async () => {
  const project = await createTestProject({ a: text('1', '5'), b: '1' });
  const file = join(project.repository.folder, 'a');
  const { undo } = await turn(project, () => project.write({ a: text('agent', '5'), b: '2' }));
  project.write({ a: text('agent', 'user') });
  chmodSync(file, 0o600);
  expect(await undo(['a', '../outside', '*'])).toEqual({ reverted: ['a'] });
  expect(project.disk()).toEqual({ a: text('1', 'user'), b: '2' });
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('changes nothing when any file conflicts', async () => {
  const project = await createTestProject({ clean: '1', edited: '1', deleted: '1', binary: '\0a', folder: '1' });
  const { undo } = await turn(project, () =>
    project.write({ clean: '2', edited: '2', deleted: null, binary: '\0b', added: '1', folder: null }),
  );
  project.write({ edited: '3', deleted: '3', binary: '\0c', added: '3', 'folder/mine': '3' });
  const before = project.disk();
  expect(await undo()).toEqual({ conflicts: ['added', 'binary', 'deleted', 'edited', 'folder'] });
  expect(project.disk()).toEqual(before);
});

test('never writes or deletes through a symlink', async () => {
  const project = await createTestProject({ 'dir/deleted': '1' });
  const { sandbox, write } = project;
  const { undo } = await turn(project, () => write({ 'dir/deleted': null, 'dir/added': 'new' }));
  write({ dir: null });
  symlinkSync(dirname(sandbox.write(join(sandbox.root, 'outside/added'), 'new')), join(sandbox.project, 'dir'));
  expect(await undo()).toEqual({ conflicts: ['dir/deleted'] });
  expect(await undo(['dir/added'])).toEqual({ reverted: [] });
  expect(readdirSync(join(sandbox.root, 'outside'))).toEqual(['added']);
});

test('never deletes or overwrites a file that is or was too large to capture', async () => {
  const project = await createTestProject({ grows: 'small' });
  const inflate = (name: string) => {
    project.write({ [name]: '' });
    truncateSync(join(project.repository.folder, name), CHANGE_LIMITS.snapshotFileBytes + 1);
  };
  inflate('shrinks');
  const { undo } = await turn(project, () => {
    project.write({ shrinks: 'small' });
    inflate('grows');
    inflate('new');
  });
  expect(await undo()).toEqual({ conflicts: ['grows', 'new', 'shrinks'] });
});

// Root can read everything.
test.skipIf(process.getuid?.() === 0)('does not delete what the turn merely made readable', async () => {
  const project = await createTestProject({ a: '1' });
  project.write({ secret: '1', 'data/rows': '1' });
  const setMode = (mode: number) => {
    for (const name of ['secret', 'data']) chmodSync(join(project.repository.folder, name), mode);
  };
  setMode(0);
  expect(await takeSnapshot(project.repository)).toBe(await takeSnapshot(project.repository));
  const { undo } = await turn(project, () => setMode(0o700));
  expect(await undo(['secret', 'data/rows'])).toEqual({ conflicts: ['data/rows', 'secret'] });
});

test('does not delete a file that the turn merely stopped ignoring', async () => {
  const project = await createTestProject({ '.gitignore': '.env\ndata/\n' }, { subfolder: 'sub' });
  project.write({ '.env': 'secret', 'data/a': 'rows' });
  const before = project.disk();
  const { undo } = await turn(project, () => project.write({ '.gitignore': '', ':new': '1' }));
  expect(await undo()).toEqual({ reverted: ['.gitignore', ':new'] });
  expect(project.disk()).toEqual(before);
});

test('puts back what it has written when a later write fails', async () => {
  const { repository, disk } = await createTestProject({ a: '1', b: '1' });
  const current = (await readWorkingFile(repository.folder, 'a')) as never;
  const next = { kind: 'file', bytes: Buffer.from('2') } as const;
  const replacements = [
    { path: 'a', current, next },
    { path: 'b', current, next: null },
    { path: 'x'.repeat(300), current: null, next },
  ];
  await expect(replaceFiles(repository.folder, replacements)).rejects.toMatchObject({
    notice: { code: 'gitUndoFailed', detail: 'ENAMETOOLONG' },
  });
  expect(disk()).toEqual({ a: '1', b: '1' });
});

test('undo restores any folder exactly, and undoing it restores the turn', async () => {
  const project = await createTestProject({ '../.gitattributes': '* text=auto ident\n' }, { subfolder: 'mi año' });
  const { folder } = project.repository;
  project.git('config', 'core.autocrlf', 'true');
  project.git('config', 'core.fileMode', 'false');
  const folders = fc.dictionary(
    fc.constantFrom('a', 'a/b', 'a/b/c', 'a/ñ ü', '-x', '*', ':(top)y', 'line\nbreak', 'd/"e"'),
    fc.constantFrom('', 'a\n', 'b\n', 'a\r\nb\n', '\uFEFF$Id: 1 $', '\0\u0001', '*a\n', '*run', '->a', '->..'),
    { minKeys: 2 },
  );
  const fill = (files: Record<string, string>) => {
    for (const name of readdirSync(folder)) project.write({ [name]: null });
    for (const [path, content] of Object.entries(files)) {
      if (Object.keys(files).some((other) => path.startsWith(`${other}/`))) continue;
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (content.startsWith('->')) symlinkSync(content.slice(2), join(folder, path));
      else project.write({ [path]: content.replace(/^\*/, '') });
      if (content.startsWith('*')) chmodSync(join(folder, path), 0o755);
    }
  };

  await fc.assert(
    fc.asyncProperty(folders, folders, async (first, second) => {
      fill(first);
      const before = project.disk();
      const { undo, redo } = await turn(project, () => fill(second));
      const after = project.disk();
      project.write({ later: 'mine' });
      await undo();
      expect(project.disk()).toEqual({ ...before, later: 'mine' });
      await redo();
      expect(project.disk()).toEqual({ ...after, later: 'mine' });
    }),
    { seed: 6, numRuns: 15 },
  );
});
