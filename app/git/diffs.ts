import { CHANGE_LIMITS, pathsOf, type ChangedFile, type DiffHunk, type FileDiff } from '#shared/changes.ts';
import { diffTrees, MODE, objectId, parseRaw, PLACEHOLDER, writeBlob, type Entry } from './objects.ts';
import { privateGit } from './private-git.ts';
import type { Repository } from './repository.ts';
import { literal, type Git } from './run.ts';

const STATUS: Readonly<Record<string, ChangedFile['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

export async function listChanges(repository: Repository, from: string, to: string): Promise<ChangedFile[]> {
  const git = privateGit(repository, { 'core.bigFileThreshold': String(CHANGE_LIMITS.diffFileBytes) });
  const { changes, rest } = parseRaw(await diffTrees(git, from, to, ['--numstat', '--find-renames', '-l1000']));
  const placeholder = objectId(repository, 'blob', PLACEHOLDER);

  let at = 0;
  return changes.flatMap(({ status, path, oldPath, after }): ChangedFile[] => {
    const [added, removed] = (rest[at] ?? '').split('\t');
    at += status === 'R' ? 3 : 1;
    const binary = added === '-';
    const counts = { added: binary ? 0 : Number(added), removed: binary ? 0 : Number(removed), binary };
    if (status !== 'R') return [{ path, status: STATUS[status] ?? 'modified', ...counts }];
    if (after.id !== placeholder) return [{ path, status: 'renamed', oldPath, ...counts }];
    // All placeholders are alike, which says nothing about their files.
    return [
      { path: oldPath, status: 'deleted', ...counts },
      { path, status: 'added', ...counts },
    ];
  });
}

export async function readFileDiff(
  repository: Repository,
  from: string,
  to: string,
  file: Pick<ChangedFile, 'path' | 'oldPath'>,
): Promise<FileDiff> {
  const git = privateGit(repository);
  const { changes } = parseRaw(await diffTrees(git, from, to, ['--', ...pathsOf(file).map(literal)]));
  const before = changes.find(({ path }) => path === (file.oldPath ?? file.path))?.before;
  const after = changes.find(({ path }) => path === file.path)?.after;
  if (!before || !after) return { kind: 'text', hunks: [] };

  const blobs = await Promise.all([blobOf(git, before), blobOf(git, after)]);
  if (blobs.includes(objectId(repository, 'blob', PLACEHOLDER))) return { kind: 'too-large' };
  const sizes = await git(['cat-file', '--batch-check=%(objectsize)'], { input: `${blobs.join('\n')}\n` });
  if (sizes.text.split('\n').some((size) => Number(size) > CHANGE_LIMITS.diffFileBytes)) return { kind: 'too-large' };

  const patch = (await git(['diff', ...blobs, '--'])).text.split('\n');
  if (patch.length > CHANGE_LIMITS.diffLines) return { kind: 'too-large' };
  if (patch.at(-1)?.startsWith('Binary files ')) return { kind: 'binary' };
  return { kind: 'text', hunks: parseHunks(patch) };
}

async function blobOf(git: Git, { mode, id }: Entry): Promise<string> {
  if (mode === MODE.absent) return writeBlob(git, '');
  return mode === MODE.submodule ? writeBlob(git, `Subproject commit ${id}\n`) : id;
}

function parseHunks(patch: readonly string[]): DiffHunk[] {
  const hunks: DiffHunk[] = [];
  let [oldNumber, newNumber] = [0, 0];
  for (const line of patch) {
    const header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)/s.exec(line);
    if (header) {
      [oldNumber, newNumber] = [Number(header[1]), Number(header[3])];
      const [oldLines, newLines] = [Number(header[2] ?? 1), Number(header[4] ?? 1)];
      hunks.push({ oldStart: oldNumber, oldLines, newStart: newNumber, newLines, heading: header[5] ?? '', lines: [] });
      continue;
    }
    const lines = hunks.at(-1)?.lines;
    if (!lines) continue;
    const [sign, text, previous] = [line.charAt(0), line.slice(1), lines.at(-1)];
    if (sign === '+') lines.push({ kind: 'added', text, oldNumber: null, newNumber: newNumber++ });
    if (sign === '-') lines.push({ kind: 'removed', text, oldNumber: oldNumber++, newNumber: null });
    if (sign === ' ') lines.push({ kind: 'context', text, oldNumber: oldNumber++, newNumber: newNumber++ });
    if (sign === '\\' && previous) previous.noNewline = true;
  }
  return hunks;
}
