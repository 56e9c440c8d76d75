import { carryOver, compareAll, type Step } from './combine.ts';
import { projectTree, readBlobs, MODE, type Entry, type RawChange } from './objects.ts';
import { privateGit } from './private-git.ts';
import type { Repository } from './repository.ts';
import type { Git } from './run.ts';
import { takeSnapshot } from './snapshots.ts';
import { userGit } from './user-git.ts';
import { headTree } from './user-index.ts';

export interface Share {
  /** Paths that differ from the last commit by these steps alone. */
  own: string[];
  /** Paths that hold one of these steps, uncommitted, and something else too. */
  mixed: string[];
  /** The index of the oldest step that is not committed. */
  oldest: number | undefined;
}

type Change = RawChange & { step: number; isCommittedSince: boolean };

/** The project's part of the last commit. */
export async function committedTree(repository: Repository): Promise<string> {
  return projectTree(repository, await headTree(repository, await userGit(repository)));
}

/**
 * The part that `steps`, oldest first, have in what is uncommitted. It goes by content, so it makes no difference
 * whether a commit was made in the app or outside it. A step's `head` is `committedTree` as it was then.
 */
export async function uncommittedShare(
  repository: Repository,
  steps: readonly (Step & { head?: string })[],
): Promise<Share> {
  const share: Share = { own: [], mixed: [], oldest: undefined };
  if (steps.length === 0) return share;
  const git = await userGit(repository);
  const [head, now] = await Promise.all([committedTree(repository), takeSnapshot(repository)]);
  const [pending = [], ...changes] = await compareAll(repository, [{ from: head, to: now }, ...steps]);
  const heads = [...new Set(steps.map((step) => step.head ?? head))];
  const sinceEach = await compareAll(
    repository,
    heads.map((from) => ({ from, to: head })),
  );
  const committedSince = new Map(
    heads.map((from, index) => [from, new Set(sinceEach[index]?.map(({ path }) => path))]),
  );
  const histories = Map.groupBy(
    changes.flatMap((each, step) => {
      const wanted = new Set(steps[step]?.paths);
      const committed = committedSince.get(steps[step]?.head ?? head);
      return each
        .filter(({ path }) => wanted.has(path))
        .map((change): Change => ({ ...change, step, isCommittedSince: committed?.has(change.path) ?? false }));
    }),
    ({ path }) => path,
  );
  for (const file of pending) {
    const found = await shareIn(repository, git, file, histories.get(file.path)?.toReversed() ?? []);
    if (!found) continue;
    share[found.kind].push(file.path);
    share.oldest = Math.min(share.oldest ?? Infinity, found.oldest);
  }
  return share;
}

/** Takes the changes, newest first, out of the file as it is now. If the committed file is left, they were all of it. */
async function shareIn(
  repository: Repository,
  git: Git,
  { path, before: committed, after: now }: RawChange,
  history: readonly Change[],
): Promise<{ kind: 'own' | 'mixed'; oldest: number } | undefined> {
  const isCommitted = (entry: Entry): Promise<boolean> => commitsAs(repository, git, path, entry, committed);
  const present: Change[] = [];
  let rest: Entry | undefined = now;
  for (const change of history) {
    const { before, after, step } = change;
    const without: Entry | undefined = rest && (await carryOver(repository, rest, after, before));
    const isPendingMode = before.mode !== after.mode && after.mode === now.mode && now.mode !== committed.mode;
    // The user has taken this one out already.
    if (without && without.id === rest?.id && !isPendingMode) continue;
    rest = without;
    if (rest && (await isCommitted(rest))) return { kind: 'own', oldest: step };
    present.push(change);
  }

  let oldest: number | undefined;
  for (const { before, after, step, isCommittedSince } of present) {
    if (await isCommitted(after)) break;
    // A later commit of the file took this change, unless it was a commit of other lines.
    const applied = isCommittedSince ? await carryOver(repository, committed, before, after) : undefined;
    if (isCommittedSince && (!applied || applied.id === committed.id)) break;
    oldest = step;
  }
  return oldest === undefined ? undefined : { kind: 'mixed', oldest };
}

/** A snapshot holds a file's own bytes, and a commit what Git made of them: other line endings, or an LFS pointer. */
async function commitsAs(
  repository: Repository,
  git: Git,
  path: string,
  entry: Entry,
  committed: Entry,
): Promise<boolean> {
  if (entry.id === committed.id) return true;
  if ([entry, committed].some(({ mode }) => mode !== MODE.file && mode !== MODE.executable)) return false;
  const blobs = await readBlobs(privateGit(repository), [entry.id]);
  const args = ['hash-object', '--stdin', `--path=${repository.prefix}${path}`];
  return (await git(args, { input: blobs.get(entry.id), accept: [128] })).text === committed.id;
}
