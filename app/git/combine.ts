import { join } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';
import { mergeBytes } from './merge-bytes.ts';
import { MODE, parseRaw, readBlobs, writeBlob, type Entry, type RawChange } from './objects.ts';
import { privateGit, withScratch } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fieldsInput } from './run.ts';
import { onIndex } from './staging.ts';

export interface Step {
  from: string;
  to: string;
  paths: readonly string[];
}

/**
 * Adds up changes, oldest first, into two trees that hold only their paths. What somebody else did to a file between
 * two steps goes into both trees, and so stays out of the diff. `mixed` names the files where that cannot be done.
 */
export async function combineChanges(
  repository: Repository,
  steps: readonly Step[],
): Promise<{ from: string; to: string; mixed: string[] }> {
  const files = new Map<string, { before: Entry; after: Entry }>();
  const mixed = new Set<string>();
  for (const [index, changes] of (await compareAll(repository, steps)).entries()) {
    const wanted = new Set(steps[index]?.paths);
    for (const { path, before, after } of changes.filter((change) => wanted.has(change.path))) {
      const soFar = files.get(path) ?? { before, after: before };
      const start = await carryOver(repository, soFar.before, soFar.after, before);
      if (!start) mixed.add(path);
      files.set(path, { before: start ?? soFar.before, after });
    }
  }

  const treeOf = (side: 'before' | 'after'): Promise<string> =>
    writeTree(repository, new Map([...files].map(([path, sides]) => [path, sides[side]])));
  const [from, to] = await Promise.all([treeOf('before'), treeOf('after')]);
  return { from, to, mixed: [...mixed] };
}

/**
 * Takes somebody else's work out of the change `before`→`to`, by putting it into `before` too: all that happened to the
 * paths in `whole`, and what happened since `from` to those in `lately`. `mixed` names those where that cannot be done.
 */
export async function leaveOut(
  repository: Repository,
  { before, from, to }: { before: string; from: string; to: string },
  { whole, lately }: Record<'whole' | 'lately', ReadonlySet<string>>,
): Promise<{ before: string; mixed: string[] }> {
  if (whole.size + lately.size === 0) return { before, mixed: [] };
  const [all = [], last = []] = await compareAll(repository, [
    { from: before, to },
    { from, to },
  ]);
  const entries = new Map(all.filter(({ path }) => whole.has(path)).map(({ path, after }) => [path, after]));
  const starts = new Map(all.map((change) => [change.path, change.before]));
  const mixed: string[] = [];
  for (const { path, before: left, after: found } of last.filter((change) => lately.has(change.path))) {
    const start = left.mode === found.mode && (await carryOver(repository, starts.get(path) ?? found, left, found));
    if (start) entries.set(path, start);
    else mixed.push(path);
  }
  return { before: await writeTree(repository, entries, before), mixed };
}

function writeTree(repository: Repository, entries: ReadonlyMap<string, Entry>, base?: string): Promise<string> {
  return withScratch(repository, async (scratch) => {
    const git = onIndex(privateGit(repository), join(scratch, 'index'));
    if (base) await git(['read-tree', base]);
    const input = fieldsInput([...entries].map(([path, { mode, id }]) => `${mode} ${id}\t${path}`));
    await git(['update-index', '-z', '--index-info'], { input });
    return (await git(['write-tree', '--missing-ok'])).text;
  });
}

/** In one process, since a sprint can have hundreds of turns. Git heads each answer with its question. */
export async function compareAll(
  repository: Repository,
  steps: readonly Omit<Step, 'paths'>[],
): Promise<RawChange[][]> {
  const questions = steps.map(({ from, to }) => `${from} ${to}\n`);
  const { bytes } = await privateGit(repository)(['diff-tree', '-r', '-z', '--raw', '--stdin'], {
    input: questions.join(''),
    accept: [128],
  });
  let rest = bytes.toString().split('\0');
  return questions.map((question) => {
    if (!rest[0]?.startsWith(question)) throw new NoticeError({ code: 'gitSnapshotGone' });
    const answer = parseRaw(rest.with(0, rest[0].slice(question.length)));
    rest = answer.rest;
    return answer.changes;
  });
}

/** `start` with the change `left`→`found` applied to it, unless they conflict. */
export async function carryOver(
  repository: Repository,
  start: Entry,
  left: Entry,
  found: Entry,
): Promise<Entry | undefined> {
  if (left.id === found.id) return start;
  if (start.id === left.id || start.id === found.id) return found;
  const entries = [start, left, found];
  if (entries.some(({ mode }) => mode !== MODE.file && mode !== MODE.executable)) return undefined;
  const git = privateGit(repository);
  const blobs = await readBlobs(
    git,
    entries.map(({ id }) => id),
  );
  const [current, base, target] = entries.map(({ id }) => blobs.get(id));
  const bytes = current && base && target && (await mergeBytes(repository, { current, base, target }));
  return bytes && { mode: start.mode, id: await writeBlob(git, bytes) };
}
