import { expect, test } from 'vitest';
import { CHANGE_LIMITS } from '#shared/changes.ts';
import { listChanges, readFileDiff } from './diffs.ts';
import { takeSnapshot } from './snapshots.ts';
import { createTestProject } from './test-project.ts';

test("lists and reads changes in the same way whatever the user's settings", async () => {
  const long = 'one\ntwo\nthree\nfour\nfive\n';
  const files = { 'old name': long, gone: 'bye\n', ':[ñ]*': 'a\n\n-- b', '.gitattributes': '* -diff\n' };
  const { repository, git, write } = await createTestProject(files, { subfolder: 'sub' });
  const settings = { 'diff.renames': 'false', 'color.ui': 'always', 'diff.context': '0', 'core.autocrlf': 'true' };
  for (const setting of Object.entries(settings)) git('config', '--global', ...setting);
  const from = await takeSnapshot(repository);
  const huge = 'x\n'.repeat(CHANGE_LIMITS.diffFileBytes);
  write({ 'old name': null, 'new\tname': `${long}six\n`, gone: null, ':[ñ]*': 'a\n\n++ c\r\n', image: '\0', huge });
  const to = await takeSnapshot(repository);

  expect(await listChanges(repository, from, to)).toEqual([
    { path: ':[ñ]*', status: 'modified', added: 1, removed: 1, binary: false },
    { path: 'gone', status: 'deleted', added: 0, removed: 1, binary: false },
    { path: 'huge', status: 'added', added: 0, removed: 0, binary: true },
    { path: 'image', status: 'added', added: 0, removed: 0, binary: true },
    { path: 'new\tname', oldPath: 'old name', status: 'renamed', added: 1, removed: 0, binary: false },
  ]);
  const read = (path: string, oldPath?: string) => readFileDiff(repository, from, to, { path, oldPath });
  const lines = [
    { kind: 'context', text: 'a', oldNumber: 1, newNumber: 1 },
    { kind: 'context', text: '', oldNumber: 2, newNumber: 2 },
    { kind: 'removed', text: '-- b', oldNumber: 3, newNumber: null, noNewline: true },
    { kind: 'added', text: '++ c\r', oldNumber: null, newNumber: 3 },
  ];
  expect(await read(':[ñ]*')).toEqual({
    kind: 'text',
    hunks: [{ oldStart: 1, oldLines: 3, newStart: 1, newLines: 3, heading: '', lines }],
  });
  expect(await read('new\tname', 'old name')).toMatchObject({ hunks: [{ oldStart: 3, oldLines: 3, newLines: 4 }] });
  expect(await read('gone')).toMatchObject({ hunks: [{ newLines: 0, lines: [{ kind: 'removed', text: 'bye' }] }] });
  expect(await read('image')).toEqual({ kind: 'binary' });
  expect(await read('huge')).toEqual({ kind: 'too-large' });
});
