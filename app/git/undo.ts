import { ignoredIn } from './ignore-rules.ts';
import { mergeBytes } from './merge-bytes.ts';
import { diffTrees, MODE, objectId, parseRaw, PLACEHOLDER, readBlobs, type Entry } from './objects.ts';
import { privateGit } from './private-git.ts';
import type { Repository } from './repository.ts';
import {
  isSame,
  obstaclesTo,
  parentsOf,
  readWorkingFile,
  replaceFiles,
  type FileState,
  type Replacement,
} from './working-files.ts';

/** A path that leaves the project, enters a Git directory or lost bytes on its way to a string. */
const UNSAFE_PATH = /(^|[/\\])(\.\.|\.git)([/\\]|$)|^\/|\uFFFD/i;

/**
 * Takes the change `from`→`to` back out of the working folder, for `paths` only, and keeps edits made since. On any
 * conflict it changes nothing. To undo the undo, swap `from` and `to`.
 *
 * `reverted` names the files that it wrote or deleted. A file that a snapshot could not capture is a conflict, and
 * one that `from` ignored is left alone. `checkOnly` returns the conflicts, even if there are none.
 */
export async function revertChanges(
  repository: Repository,
  { from, to, paths, checkOnly }: { from: string; to: string; paths: readonly string[]; checkOnly?: boolean },
): Promise<{ reverted: string[] } | { conflicts: string[] }> {
  const { folder } = repository;
  const git = privateGit(repository);
  const wanted = new Set(paths);
  const all = parseRaw(await diffTrees(git, from, to)).changes;
  const changes = all.filter(({ path }) => wanted.has(path));

  const placeholder = objectId(repository, 'blob', PLACEHOLDER);
  const isRestorable = ({ mode, id }: Entry): boolean => mode !== MODE.submodule && id !== placeholder;
  // A folder that could not be read may have held the files that now seem new.
  const unknown = new Set(all.filter(({ before }) => !isRestorable(before)).map(({ path }) => path));
  const added = changes.filter(({ status, path }) => status === 'A' && !UNSAFE_PATH.test(path)).map(({ path }) => path);
  const entries = changes.flatMap(({ before, after }) => [before, after]);
  const [ignored, blobs] = await Promise.all([
    ignoredIn(repository, from, added),
    readBlobs(
      git,
      entries.filter((entry) => entry.mode !== MODE.absent && isRestorable(entry)).map(({ id }) => id),
    ),
  ]);
  const stateOf = ({ mode, id }: Entry): FileState | null => {
    const bytes = blobs.get(id);
    const kind = mode === MODE.link ? 'link' : mode === MODE.executable ? 'executable' : 'file';
    return bytes ? { kind, bytes } : null;
  };

  const conflicts = new Set<string>();
  const replacements: Replacement[] = [];
  for (const { path, before, after } of changes) {
    if (ignored.has(path)) continue;
    const wasKnown = ![...parentsOf(path), path].some((part) => unknown.has(part));
    const isSafe = wasKnown && isRestorable(after) && !UNSAFE_PATH.test(path);
    const current = isSafe ? await readWorkingFile(folder, path) : 'uncaptured';
    if (current === 'uncaptured') {
      conflicts.add(path);
      continue;
    }
    const next = await merge(repository, current, stateOf(after), stateOf(before));
    if (next === 'conflict') conflicts.add(path);
    else if (!isSame(current, next)) replacements.push({ path, current, next: withPermissions(next, current) });
  }

  // Merging takes time, in which the user or another chat may have saved a file again.
  const deleted = new Set(replacements.filter(({ next }) => !next).map(({ path }) => path));
  for (const { path, current } of replacements) {
    const now = await readWorkingFile(folder, path);
    const isBlocked = !current && (await obstaclesTo(folder, path)).some((obstacle) => !deleted.has(obstacle));
    if (isBlocked || now === 'uncaptured' || !isSame(now, current)) conflicts.add(path);
  }
  if (conflicts.size > 0 || checkOnly) return { conflicts: [...conflicts].sort() };

  await replaceFiles(folder, replacements);
  return { reverted: replacements.map(({ path }) => path) };
}

/** Applies the change `base`→`target` to `current`. */
async function merge(
  repository: Repository,
  current: FileState | null,
  base: FileState | null,
  target: FileState | null,
): Promise<FileState | null | 'conflict'> {
  if (isSame(current, base) || isSame(current, target)) return target;
  if (!current || !base || !target || [current, base, target].some(({ kind }) => kind === 'link')) return 'conflict';

  const kind = base.kind === target.kind ? current.kind : target.kind;
  if (base.bytes.equals(target.bytes) || current.bytes.equals(target.bytes)) return { kind, bytes: current.bytes };
  if (base.bytes.equals(current.bytes)) return { kind, bytes: target.bytes };

  const bytes = await mergeBytes(repository, { current: current.bytes, base: base.bytes, target: target.bytes });
  return bytes ? { kind, bytes } : 'conflict';
}

/** Git records only the executable bit. The other permissions stay as they are, so a private file stays private. */
function withPermissions(next: FileState | null, current: FileState | null): FileState | null {
  if (!next || current?.permissions === undefined) return next;
  const { permissions } = current;
  if (next.kind === current.kind) return { ...next, permissions };
  const executable = permissions | ((permissions & 0o444) >> 2);
  return { ...next, permissions: next.kind === 'executable' ? executable : permissions & ~0o111 };
}
