import { setTimeout as sleep } from 'node:timers/promises';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Database } from '../storage/database.ts';
import { Presence } from './presence.ts';

const HANDOVER = { attempts: 200, milliseconds: 25 };

/**
 * A chat belongs to one process at a time, and stays with it between turns, because its idle agents hold the
 * conversation in memory. Another process that wants the chat asks, and the owner ends those agents and lets go.
 */
export class ChatLock {
  readonly #database: Database;
  readonly #presence: Presence;
  readonly #recover: (chatId: string) => void;
  readonly #owned = new Set<string>();
  readonly #leaving = new Set<string>();
  /** The stored mark is not enough: a full disk can keep us from taking it off. */
  readonly #running = new Set<string>();

  /** @param recover Winds up a run that was abandoned. */
  constructor(database: Database, home: string, recover: (chatId: string) => void) {
    this.#database = database;
    this.#presence = new Presence(home);
    this.#recover = recover;
  }

  /** Throws if another process is running the chat. */
  async acquire(chatId: string, running: boolean): Promise<void> {
    this.#presence.show();
    for (let attempt = 0; attempt < HANDOVER.attempts; attempt++) {
      if (this.#database.transaction(() => this.#tryToTake(chatId, running))) return;
      await sleep(HANDOVER.milliseconds);
    }
    throw new NoticeError({ code: 'chatElsewhere' });
  }

  /** Only then may an agent stay open on the chat: another process's turns would leave its history behind. */
  holds(chatId: string): boolean {
    return this.#owned.has(chatId) && !this.#leaving.has(chatId);
  }

  /** From here on the run counts as abandoned, until `markEnded` is stored. Returns whether it was ours. */
  leaveRun(chatId: string): boolean {
    return this.#running.delete(chatId);
  }

  markEnded(chatId: string): void {
    this.#database.run('UPDATE chats SET running = 0 WHERE id = ?', chatId);
  }

  /** Chats that are marked as running, and not by a run of ours. */
  runningElsewhere(): string[] {
    const marked = this.#database.all<{ id: string }>('SELECT id FROM chats WHERE running = 1');
    return marked.map(({ id }) => id).filter((id) => !this.#running.has(id));
  }

  /** Marked as running by a process that died, or that could not store the end of the run. */
  isAbandoned(chatId: string): boolean {
    if (this.#running.has(chatId)) return false;
    const { owner = null, running } = this.#read(chatId) ?? {};
    return running === 1 && (owner === this.#presence.self || !this.#presence.isAlive(owner));
  }

  /** Lets go of each idle chat that another process is waiting for, once its agents have ended. */
  async handOver(endSessions: (chatId: string) => Promise<void>): Promise<void> {
    const { self } = this.#presence;
    const sql = 'SELECT 1 FROM chats WHERE id = ? AND owner = ? AND wanted = 1 AND running = 0';
    const wanted = [...this.#owned].filter((id) => this.holds(id) && this.#database.get(sql, id, self));
    const release = async (chatId: string): Promise<void> => {
      this.#leaving.add(chatId);
      await endSessions(chatId);
      // A run of ours has taken it back in the meantime.
      if (!this.#leaving.delete(chatId)) return;
      this.#database.run('UPDATE chats SET owner = NULL, wanted = 0 WHERE id = ? AND owner = ?', chatId, self);
      this.#owned.delete(chatId);
    };
    await Promise.all(wanted.map(release));
  }

  /** Writes nothing, so it works on a full disk: a chat whose owner is gone is free. */
  releaseAll(): void {
    this.#presence.leave();
  }

  #tryToTake(chatId: string, running: boolean): boolean {
    if (this.isAbandoned(chatId)) this.#recover(chatId);
    const { self } = this.#presence;
    const row = this.#read(chatId);
    if (!row) throw new NoticeError({ code: 'chatGone', id: chatId });
    if (row.owner === self && !running) return true;
    if (row.owner !== self && this.#presence.isAlive(row.owner)) {
      if (row.running) throw new NoticeError({ code: 'chatElsewhere' });
      this.#database.run('UPDATE chats SET wanted = 1 WHERE id = ? AND wanted = 0', chatId);
      return false;
    }
    const sql = 'UPDATE chats SET owner = ?, running = ?, wanted = 0 WHERE id = ?';
    this.#database.run(sql, self, Number(running), chatId);
    this.#database.afterCommit(() => {
      this.#owned.add(chatId);
      this.#leaving.delete(chatId);
      if (running) this.#running.add(chatId);
    });
    return true;
  }

  #read(chatId: string): { owner: string | null; running: number } | undefined {
    return this.#database.get('SELECT owner, running FROM chats WHERE id = ?', chatId);
  }
}
