import { pathsOf, type ChangedFile } from '#shared/changes.ts';

/** A tool call that could write, and the time in which it could. */
export interface Write {
  /** Absent for a command, which may touch any file. */
  paths?: string[];
  from: number;
  to: number;
}

export interface Evidence {
  own: readonly Write[];
  /** Those of other chats in the same folder, during this turn. */
  others: readonly Write[];
  /** When the file was last written. Unknown for one that is gone. */
  changedAt: number | undefined;
  /** An earlier look in this turn found the file to be the turn's. */
  wasOwn: boolean;
}

/**
 * Snapshots show that a file changed during a turn, and not who changed it. The user and other chats work in the same
 * folder, so this weighs the paths that the edits named and the time of the last write. `contested` is any doubt.
 */
export function authorOf(
  file: ChangedFile,
  { own, others, changedAt, wasOwn }: Evidence,
): 'own' | 'contested' | 'other' {
  const names = ({ paths }: Write): boolean => pathsOf(file).some((path) => paths?.includes(path));
  const couldHave = (write: Write): boolean =>
    (!write.paths || names(write)) && (changedAt === undefined || (write.from <= changedAt && changedAt <= write.to));
  const [byUs, byOthers] = [own.some(couldHave), others.some(couldHave)];
  if (own.some(names)) return byUs && !others.some(names) ? 'own' : 'contested';
  if (byUs && !byOthers && !others.some(names)) return 'own';
  if (wasOwn) return 'contested';

  if (others.some((write) => names(write) && couldHave(write)) || (byOthers && !byUs)) return 'other';
  // Between two commands it may be the user, or something that the first left running.
  const commands = own.filter(({ paths }) => !paths);
  const afterOne = commands.some(({ from }) => from <= (changedAt ?? Infinity));
  return afterOne && own.some(({ to }) => (changedAt ?? 0) <= to) ? 'contested' : 'other';
}
