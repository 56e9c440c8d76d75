import type { SearchHit } from '#shared/views.ts';
import type { Database } from '../storage/database.ts';

const HITS = 50;
/** Around each match in a snippet. */
const MARK = '\u0001';

/** Every word must be there, and the last one may be unfinished. Nothing that is typed is query syntax. */
export function searchChats(database: Database, query: string): SearchHit[] {
  const words = query.normalize('NFC').match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  if (!words) return [];
  const unfinished = (words.at(-1)?.length ?? 0) > 1 ? '*' : '';
  const hits = database.all<Omit<SearchHit, 'snippet'> & { snippet: string }>(
    `SELECT chats.id AS chatId, project_id AS projectId, title, seq, at, snippet(entry_search, 0, ?, ?, '…', 16) AS snippet
     FROM entry_search CROSS JOIN entries ON seq = entry_search.rowid CROSS JOIN chats ON chats.id = chat_id
     WHERE entry_search MATCH ? AND parent_id IS NULL ORDER BY entry_search.rowid DESC LIMIT ${HITS}`,
    MARK,
    MARK,
    words.map((word) => `"${word}"`).join(' ') + unfinished,
  );
  return hits.map((hit) => ({ ...hit, snippet: hit.snippet.replace(/\s+/g, ' ').split(MARK) }));
}
