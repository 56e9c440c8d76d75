import { randomUUID } from 'node:crypto';
import { uptime } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Database } from '../storage/database.ts';

const HANDOVER = { attempts: 200, milliseconds: 25 };
/** The time of the last boot is computed, and moves a little when the clock is set. */
const SAME_BOOT_SECONDS = 300;

const bootTime = (): number => Math.round(Date.now() / 1000 - uptime());

/**
 * A chat belongs to one process at a time, and stays with it between turns, because its idle agents hold the
 * conversation in memory. Another process that wants the chat asks, and the owner ends those agents and lets go.
 */
export class ChatLock {
  readonly #database: Database;
  readonly #self = `${process.pid} ${bootTime()} ${randomUUID()}`;
  readonly #owned = new Set<string>();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Throws if another process is running the chat. */
  async acquire(chatId: string, running: boolean): Promise<void> {
    for (let attempt = 0; attempt < HANDOVER.attempts; attempt++) {
      if (this.#database.transaction(() => this.#tryToTake(chatId, running))) return void this.#owned.add(chatId);
      await sleep(HANDOVER.milliseconds);
    }
    throw new NoticeError({ code: 'chatElsewhere' });
  }

  endRun(chatId: string): void {
    this.#database.run('UPDATE chats SET running = 0 WHERE id = ? AND owner = ?', chatId, this.#self);
  }

  /** Our idle chats that another process is waiting for. */
  wanted(): string[] {
    const sql = 'SELECT 1 FROM chats WHERE id = ? AND owner = ? AND wanted = 1 AND running = 0';
    return [...this.#owned].filter((chatId) => this.#database.get(sql, chatId, this.#self));
  }

  /** Chats that a process was running when it died. */
  abandoned(): string[] {
    const running = this.#database.all<{ id: string; owner: string | null }>(
      'SELECT id, owner FROM chats WHERE running = 1',
    );
    return running.filter(({ owner }) => !isAlive(owner)).map(({ id }) => id);
  }

  /** Whether it was this call that cleared the dead owner, when several processes notice at once. */
  clearAbandoned(chatId: string): boolean {
    if (!this.abandoned().includes(chatId)) return false;
    return (
      this.#database.run('UPDATE chats SET owner = NULL, running = 0, wanted = 0 WHERE id = ?', chatId).changes > 0
    );
  }

  release(chatId: string): void {
    const sql = 'UPDATE chats SET owner = NULL, wanted = 0 WHERE id = ? AND owner = ? AND running = 0';
    if (this.#database.run(sql, chatId, this.#self).changes > 0) this.#owned.delete(chatId);
  }

  releaseAll(): void {
    for (const chatId of this.#owned) this.release(chatId);
  }

  #tryToTake(chatId: string, running: boolean): boolean {
    const row = this.#database.get<{ owner: string | null; running: number }>(
      'SELECT owner, running FROM chats WHERE id = ?',
      chatId,
    );
    if (!row) throw new NoticeError({ code: 'chatGone', id: chatId });
    if (row.owner === this.#self && !running) return true;
    if (row.owner === this.#self || !isAlive(row.owner)) {
      this.#database.run(
        'UPDATE chats SET owner = ?, running = ?, wanted = 0 WHERE id = ?',
        this.#self,
        Number(running),
        chatId,
      );
      return true;
    }
    if (row.running) throw new NoticeError({ code: 'chatElsewhere' });
    this.#database.run('UPDATE chats SET wanted = 1 WHERE id = ? AND wanted = 0', chatId);
    return false;
  }
}

function isAlive(owner: string | null): boolean {
  const [pid = 0, booted = 0] = owner?.split(' ').map(Number) ?? [];
  if (!pid || Math.abs(booted - bootTime()) > SAME_BOOT_SECONDS) return false;
  try {
    return process.kill(pid, 0);
  } catch {
    // Not ours to signal means that the id now belongs to another user's process.
    return false;
  }
}
