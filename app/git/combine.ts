import { join } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';
import { mergeBytes } from './merge-bytes.ts';
import { MODE, parseRaw, readBlobs, writeBlob, type Entry, type RawChange } from './objects.ts';
import { privateGit, withScratch } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fieldsInput } from './run.ts';
import { onIndex } from './staging.ts';

interface Step {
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
    withScratch(repository, async (scratch) => {
      const git = onIndex(privateGit(repository), join(scratch, 'index'));
      const entries = [...files].map(([path, { [side]: entry }]) => `${entry.mode} ${entry.id}\t${path}`);
      await git(['update-index', '-z', '--index-info'], { input: fieldsInput(entries) });
      return (await git(['write-tree', '--missing-ok'])).text;
    });
  const [from, to] = await Promise.all([treeOf('before'), treeOf('after')]);
  return { from, to, mixed: [...mixed] };
}

/** In one process, since a sprint can have hundreds of turns. Git heads each answer with its question. */
async function compareAll(repository: Repository, steps: readonly Step[]): Promise<RawChange[][]> {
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
async function carryOver(repository: Repository, start: Entry, left: Entry, found: Entry): Promise<Entry | undefined> {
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
