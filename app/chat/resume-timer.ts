import { noticeOf } from '#shared/notices/notice.ts';
import type { Services } from '../services.ts';
import { retry } from './flow-actions.ts';

/** A timer does not count the time that a computer sleeps, so a long wait looks at the clock again this often. */
const LONGEST_WAIT_MILLISECONDS = 5 * 60_000;

/** Takes up each chat that waits for a usage limit to end, at its time, for as long as the core runs. */
export function resumeChatsOnTime(services: Services): void {
  const { chats, database, closing } = services;
  let timer: NodeJS.Timeout | undefined;

  async function resume(id: string): Promise<void> {
    // Another process may have the same timer, and the one that clears the time goes on.
    if (database.run('UPDATE chats SET resume_at = NULL WHERE id = ? AND resume_at IS NOT NULL', id).changes === 0)
      return;
    const chat = chats.get(id);
    chat.setRow({ resumeAt: null });
    await retry(services, chat).catch((error: unknown) => chat.transcript.notice(noticeOf(error), 'warning'));
  }

  function schedule(): void {
    clearTimeout(timer);
    if (closing.aborted) return;
    const sql = 'SELECT id, resume_at AS at FROM chats WHERE resume_at IS NOT NULL ORDER BY resume_at LIMIT 1';
    const next = database.get<{ id: string; at: number }>(sql);
    if (!next) return;
    const due = (): void => (Date.now() >= next.at ? services.background(resume(next.id)) : schedule());
    timer = setTimeout(due, Math.max(0, Math.min(next.at - Date.now(), LONGEST_WAIT_MILLISECONDS))).unref();
  }

  chats.changed.listen(schedule);
  closing.addEventListener('abort', schedule);
  schedule();
}
