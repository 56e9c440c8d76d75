import { lstat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { pathsOf, type ChangedFile } from '#shared/changes.ts';
import { leaveOut } from '../git/combine.ts';
import { listChanges } from '../git/diffs.ts';
import { ignoredIn } from '../git/ignore-rules.ts';
import { diffTrees, parseRaw } from '../git/objects.ts';
import { privateGit } from '../git/private-git.ts';
import type { Repository } from '../git/repository.ts';
import { committedTree } from '../git/share.ts';
import { dropSnapshots, keepSnapshots } from '../git/snapshot-refs.ts';
import { takeSnapshot } from '../git/snapshots.ts';
import { readStaged } from '../git/user-index.ts';
import type { Services } from '../services.ts';
import { authorOf, jointAuthor, ranIn, type Author, type Span, type Write } from './authorship.ts';
import { writesNextDoor, type Look, type TurnChanges, type Watch } from './turn-changes.ts';
import { unstatedEdits } from './unstated-edits.ts';
import type { Call } from './write-log.ts';

/** The functions are asked after the snapshot, since more tools may start while it is taken. */
interface CapturedTurn {
  turnId: string;
  mayWrite: (path: string) => boolean;
  writes: () => Write[];
  /** The calls that began without waiting for a snapshot. */
  unheld: () => Call[];
  /** No tool can be running that has not been announced, so what seems somebody else's is. */
  isCertain: () => boolean;
}

export async function firstCapture(repository: Repository, cwd: string): Promise<TurnChanges> {
  const since = Date.now();
  const [tree, index] = await Promise.all([takeSnapshot(repository), readStaged(repository)]);
  const watch = { since, index: index.tree, judged: tree, looks: [], mixed: [] };
  return { cwd, before: tree, after: tree, files: [], contested: [], flagged: [], writes: [], watch };
}

/** Looks at the folder again, and returns the turn's changes up to now. */
export async function capture(
  { database }: Services,
  repository: Repository,
  soFar: TurnChanges,
  turn: CapturedTurn,
): Promise<TurnChanges> {
  const { watch } = soFar;
  if (!watch) return soFar;
  const since = Date.now();
  const [after, index] = await Promise.all([takeSnapshot(repository), readStaged(repository)]);
  const step = { from: soFar.after, to: after };
  const look: Look = {
    files: after === soFar.after ? [] : await changeTimes(repository, step),
    ...(watch.index &&
      index.tree &&
      index.tree !== watch.index && { staging: { from: watch.index, to: index.tree, changedAt: index.changedAt } }),
    since: watch.since,
    until: Date.now(),
  };
  const own = turn.writes();
  const ignored = await ignoredWrites(repository, soFar, look, own);
  const next: Watch = { ...watch, since, index: index.tree };
  if (look.files.length === 0 && !look.staging && watch.looks.length === 0) return { ...soFar, ignored, watch: next };

  // Earlier looks are judged again, since a tool may have been announced only after it was seen at work.
  const others = writesNextDoor(database, turn.turnId, soFar.cwd);
  const earlier = authorsByPath(watch.looks, own, others);
  const latest = authorsByPath([look], own, others);
  const authorsOf = (path: string): Author[] => [...(earlier.get(path) ?? []), ...(latest.get(path) ?? [])];
  const unheld = turn.unheld().filter(({ from = 0, to = Infinity }) => ranIn(look, { from, to }));
  next.mixed = [...watch.mixed, ...(await unstatedEdits(repository, { from: watch.judged, to: after }, unheld))];
  const isCertain = turn.isCertain();
  if (isCertain || own.some((write) => ranIn(look, write))) next.judged = after;
  next.looks = look.files.length > 0 || look.staging ? [...watch.looks, look] : watch.looks;

  let { before } = soFar;
  if (isCertain) {
    const isForeign = (path: string): boolean => jointAuthor(authorsOf(path)) === 'other';
    const whole = new Set([...earlier.keys(), ...latest.keys()].filter(isForeign));
    const lately = new Set(latest.keys().filter((path) => latest.get(path)?.[0] === 'other' && !whole.has(path)));
    const rest = await leaveOut(repository, { before, ...step }, { whole, lately });
    before = rest.before;
    next.mixed.push(...rest.mixed);
    for (const path of lately) latest.delete(path);
    next.looks = next.looks.map((each) => ({
      ...each,
      staging: ownStaging(each, own, others),
      files: each.files.filter(({ path }) => !whole.has(path) && !(each === look && lately.has(path))),
    }));
  }

  const mixed = new Set(next.mixed);
  const authors = (file: ChangedFile): Author[] => pathsOf(file).flatMap(authorsOf);
  const [changed, head] = await Promise.all([
    listChanges(repository, before, after),
    look.files.length > 0 ? committedTree(repository) : soFar.head,
  ]);
  const files = changed.filter((file) => jointAuthor(authors(file)) !== 'other');
  const where = (holds: (file: ChangedFile) => boolean): string[] => files.filter(holds).map(({ path }) => path);
  return {
    ...soFar,
    before,
    after,
    head,
    files,
    contested: where(
      (file) => jointAuthor(authors(file)) === 'contested' || pathsOf(file).some((path) => mixed.has(path)),
    ),
    // A role is not blamed for what may be the user's.
    flagged: where((file) => authors(file).includes('own') && !pathsOf(file).every(turn.mayWrite)),
    ignored,
    stagings: next.looks.flatMap((each) => ownStaging(each, own, others) ?? []),
    watch: next,
  };
}

/** Protects an ended turn's snapshots from Git's garbage collection. */
export async function keepChanges(
  { database }: Services,
  repository: Repository,
  chatId: string,
  { before, after, head = before, stagings = [] }: TurnChanges,
): Promise<void> {
  await keepSnapshots(repository, chatId, [before, after, head, ...stagings.flatMap(({ from, to }) => [from, to])]);
  // The chat may have been deleted, and its refs pruned, in the meantime.
  if (!database.get('SELECT 1 FROM chats WHERE id = ?', chatId)) await dropSnapshots(repository, chatId);
}

/** Not the modification time, which a move or an unpacked archive carries over. */
async function changeTimes(repository: Repository, { from, to }: { from: string; to: string }): Promise<Look['files']> {
  const { changes } = parseRaw(await diffTrees(privateGit(repository), from, to));
  return Promise.all(
    changes.map(async ({ path, status }) => {
      const stats = status === 'D' ? undefined : await lstat(join(repository.folder, path)).catch(() => undefined);
      return { path, changedAt: stats?.ctimeMs };
    }),
  );
}

function authorsByPath(looks: readonly Look[], own: Write[], others: Write[]): Map<string, Author[]> {
  const authors = new Map<string, Author[]>();
  for (const look of looks) {
    const writes = writesIn(look, own, others);
    for (const { path, changedAt } of look.files)
      authors.set(path, [...(authors.get(path) ?? []), authorOf(path, { ...writes, changedAt })]);
  }
  return authors;
}

function ownStaging(look: Look, own: Write[], others: Write[]): Look['staging'] {
  const evidence = { ...writesIn(look, own, others), changedAt: look.staging?.changedAt };
  return authorOf('.git/index', evidence) === 'own' ? look.staging : undefined;
}

function writesIn(span: Span, own: Write[], others: Write[]): { own: Write[]; others: Write[] } {
  return { own: own.filter((write) => ranIn(span, write)), others: others.filter((write) => ranIn(span, write)) };
}

/** Adds the paths that an edit has just written and no snapshot holds. What a command writes there cannot be known. */
async function ignoredWrites(
  repository: Repository,
  { after, ignored, watch }: TurnChanges,
  look: Look,
  own: readonly Write[],
): Promise<string[] | undefined> {
  const seen = new Set([look, ...(watch?.looks ?? [])].flatMap(({ files }) => files.map(({ path }) => path)));
  const unseen = own
    .filter((write) => ranIn(look, write) && !write.failed && write.to !== Infinity)
    .flatMap(({ paths = [] }) => paths)
    .filter((path) => !seen.has(path) && !isAbsolute(path) && !ignored?.includes(path));
  const found = await ignoredIn(repository, after, unseen);
  return found.size > 0 ? [...(ignored ?? []), ...found] : ignored;
}
