import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { pathsOf, type ChangedFile } from '#shared/changes.ts';
import { listChanges } from '../git/diffs.ts';
import type { Repository } from '../git/repository.ts';
import { dropSnapshots, keepSnapshots } from '../git/snapshot-refs.ts';
import { takeSnapshot } from '../git/snapshots.ts';
import type { Services } from '../services.ts';
import { authorOf, type Write } from './authorship.ts';
import { writesNextDoor, type TurnChanges } from './turn-changes.ts';

interface CapturedTurn {
  turnId: string;
  mayWrite: (path: string) => boolean;
  /** Asked after the snapshot, since more tools may start while it is taken. */
  writes: () => Write[];
}

/** Looks at the folder again, and returns the turn's changes up to now. */
export async function capture(
  { database }: Services,
  repository: Repository,
  soFar: TurnChanges,
  { turnId, mayWrite, writes }: CapturedTurn,
): Promise<TurnChanges> {
  const after = await takeSnapshot(repository);
  if (after === soFar.after) return soFar;
  const changed = await listChanges(repository, soFar.before, after);
  // Not the modification time, which a move or an unpacked archive carries over.
  const times = await Promise.all(
    changed.map(async ({ path, status }) =>
      status === 'deleted' ? undefined : (await lstat(join(repository.folder, path)).catch(() => undefined))?.ctimeMs,
    ),
  );

  const [own, others] = [writes(), writesNextDoor(database, turnId, soFar.cwd)];
  const earlier = new Set(soFar.files.map(({ path }) => path));
  const authors = changed.map((file, index) =>
    authorOf(file, { own, others, changedAt: times[index], wasOwn: earlier.has(file.path) }),
  );
  const by = (...wanted: typeof authors): ChangedFile[] =>
    changed.filter((_, index) => wanted.some((author) => author === authors[index]));
  const files = by('own', 'contested');
  const wasFlagged = new Set(soFar.flagged);
  const isFlagged = (file: ChangedFile): boolean => !pathsOf(file).every(mayWrite);
  return {
    ...soFar,
    after,
    files,
    contested: by('contested').map(({ path }) => path),
    // A role is not blamed for what may be the user's.
    flagged: [...by('own').filter(isFlagged), ...by('contested').filter(({ path }) => wasFlagged.has(path))].map(
      ({ path }) => path,
    ),
  };
}

/** Protects an ended turn's snapshots from Git's garbage collection. */
export async function keepChanges(
  { database }: Services,
  repository: Repository,
  chatId: string,
  { before, after }: TurnChanges,
): Promise<void> {
  await keepSnapshots(repository, chatId, [before, after]);
  // The chat may have been deleted, and its refs pruned, in the meantime.
  if (!database.get('SELECT 1 FROM chats WHERE id = ?', chatId)) await dropSnapshots(repository, chatId);
}
