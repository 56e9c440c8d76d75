/** A file's time comes from a coarser clock than ours. */
export const CLOCK_MILLISECONDS = 20;

/** A tool call that could write, and the time in which it could, widened by `CLOCK_MILLISECONDS`. */
export interface Write {
  /** Absent for a command, which may touch any file. */
  paths?: string[];
  from: number;
  to: number;
  failed?: boolean;
}

/** From the start of one snapshot to the end of the next. */
export interface Span {
  since: number;
  until: number;
}

export interface Evidence {
  /** Those that ran between the two snapshots. */
  own: readonly Write[];
  /** Those of other chats in the same folder. */
  others: readonly Write[];
  /** When the file was last written. Unknown for one that is gone. */
  changedAt: number | undefined;
}

export type Author = 'own' | 'contested' | 'other';

export function ranIn({ since, until }: Span, { from, to }: Pick<Write, 'from' | 'to'>): boolean {
  return from <= until && to - CLOCK_MILLISECONDS > since;
}

/**
 * Two snapshots show that a file changed, and not who changed it. The user and other chats work in the same folder, so
 * this weighs the paths that the edits named and the time of the last write. `contested` is any doubt.
 */
export function authorOf(path: string, { own, others, changedAt }: Evidence): Author {
  const names = ({ paths }: Write): boolean => paths?.includes(path) ?? false;
  const couldHave = (write: Write): boolean =>
    (!write.paths || names(write)) && (changedAt === undefined || (write.from <= changedAt && changedAt <= write.to));
  const [byUs, byOthers] = [own.some(couldHave), others.some(couldHave)];
  if (own.some(names)) return byUs && !others.some(names) ? 'own' : 'contested';
  if (byUs && !byOthers && !others.some(names)) return 'own';

  if (others.some((write) => names(write) && couldHave(write)) || (byOthers && !byUs)) return 'other';
  // A command may have written it before whoever wrote it last.
  const afterCommand = own.some(({ paths, from }) => !paths && from <= (changedAt ?? Infinity));
  return afterCommand && own.some(({ to }) => (changedAt ?? 0) <= to) ? 'contested' : 'other';
}

/** Of a file that changed more than once. */
export function jointAuthor(authors: readonly Author[]): Author {
  return new Set(authors).size > 1 ? 'contested' : (authors[0] ?? 'other');
}
