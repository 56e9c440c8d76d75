import { z } from 'zod';

const bookmarkSchema = z.object({
  /** Claude Code's session id. Absent while there is nothing to go on with. */
  session: z.uuid().optional(),
  /** The conversation's last entry that is worth keeping. */
  last: z.uuid().optional(),
  /** A failed prompt follows `last` in Claude Code's history, and must be dropped on resuming. */
  rewind: z.boolean().optional(),
});

/** What a resume token holds. */
export type Bookmark = z.infer<typeof bookmarkSchema>;

export const tokenOf = (bookmark: Bookmark): string => JSON.stringify(bookmark);

/** Undefined when the token is not one of ours. */
export function bookmarkOf(token: string): Bookmark | undefined {
  try {
    return bookmarkSchema.parse(JSON.parse(token));
  } catch {
    return undefined;
  }
}

/** Where to resume so that whatever was sent after `before` never happened. */
export function rewoundTo(before: Bookmark): Bookmark {
  return before.last ? { ...before, rewind: true } : {};
}
