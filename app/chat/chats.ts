import { randomUUID } from 'node:crypto';
import { NoticeError, noticeOf } from '#shared/notices/notice.ts';
import type { ChatSummary } from '#shared/views.ts';
import type { Project } from '../projects/project.ts';
import type { Projects } from '../projects/projects.ts';
import { Signal } from '../signal.ts';
import type { Database } from '../storage/database.ts';
import { ChatLock } from './chat-lock.ts';
import type { ChatState } from './chat-state.ts';
import { CHAT_COLUMNS, Chat, type ChatRow } from './chat.ts';

/** Nothing announces that another process has died, or that the disk has room again. */
const LOOK_AGAIN_MILLISECONDS = 1000;

export function summaryOf({ id, projectId, title, updatedAt, archived, status }: ChatRow): ChatSummary {
  return { id, projectId, title, updatedAt, archived: archived === 1, status };
}

/** The list of chats. One is loaded only when something asks for it. */
export class Chats {
  /** A chat was added or removed, or its summary changed. */
  readonly changed = new Signal();
  readonly lock: ChatLock;
  readonly #database: Database;
  readonly #projects: Projects;
  readonly #open = new Map<string, Chat>();
  readonly #recover: (chat: Chat) => void;
  #nextLook: NodeJS.Timeout | undefined;
  #stopped = false;

  /** @param recover Winds up a chat whose run was abandoned. */
  constructor(database: Database, home: string, projects: Projects, recover: (chat: Chat) => void) {
    this.#database = database;
    this.#projects = projects;
    this.#recover = recover;
    this.lock = new ChatLock(database, home, (id) => recover(this.get(id)));
    const reload = (): void => {
      for (const chat of this.#open.values()) {
        if (this.#projectOf(chat.id)) chat.reload();
        else this.#forget(chat);
      }
      this.#lookAgainSoon();
      this.changed.emit();
    };
    database.changedElsewhere.listen(reload);
    database.rolledBack.listen(reload);
  }

  get(id: string): Chat {
    let chat = this.#open.get(id);
    if (chat) return chat;
    const projectId = this.#projectOf(id);
    if (!projectId) throw new NoticeError({ code: 'chatGone', id });
    chat = new Chat(this.#database, this.#projects.get(projectId), id, this.changed, this.lock);
    this.#open.set(id, chat);
    return chat;
  }

  insert(project: Project, state: ChatState, { id = randomUUID(), parent }: { id?: string; parent?: Chat } = {}): Chat {
    const sql = 'INSERT INTO chats (id, project_id, parent_id, updated_at, state) VALUES (?, ?, ?, ?, ?)';
    this.#database.run(sql, id, project.id, parent?.id ?? null, Date.now(), JSON.stringify(state));
    this.changed.emit();
    return this.get(id);
  }

  remove(chat: Chat): void {
    this.#database.run('DELETE FROM chats WHERE id = ?', chat.id);
    this.#forget(chat);
    this.changed.emit();
  }

  of(projectId: string): ChatSummary[] {
    return this.#summaries('project_id = ? ORDER BY updated_at DESC', projectId);
  }

  busy(): ChatSummary[] {
    return this.#summaries("status != 'idle' AND archived = 0");
  }

  asideOf(chat: Chat): Chat | undefined {
    const row = this.#database.get<{ id: string }>('SELECT id FROM chats WHERE parent_id = ?', chat.id);
    return row && this.get(row.id);
  }

  runningIn(projectId: string): boolean {
    const sql = 'SELECT 1 FROM chats WHERE project_id = ? AND running = 1 AND parent_id IS NULL';
    return this.#database.get(sql, projectId) !== undefined;
  }

  stopAll(): void {
    this.#stopped = true;
    clearTimeout(this.#nextLook);
    for (const chat of this.#open.values()) chat.run?.controller.abort();
  }

  /** Closes what was left open in abandoned chats, and says so in each. Chats can still be read while that fails. */
  recoverAbandoned(): void {
    for (const id of this.lock.runningElsewhere()) {
      if (!this.lock.isAbandoned(id)) continue;
      try {
        // Several processes may notice at once.
        this.#database.transaction(() => this.lock.isAbandoned(id) && this.#recover(this.get(id)));
      } catch (error) {
        this.#open.get(id)?.transcript.announce(noticeOf(error));
      }
    }
    this.#lookAgainSoon();
  }

  #lookAgainSoon(): void {
    if (this.#nextLook ?? (this.#stopped || this.lock.runningElsewhere().length === 0)) return;
    this.#nextLook = setTimeout(() => {
      this.#nextLook = undefined;
      try {
        this.recoverAbandoned();
      } catch {
        // The database cannot even be read, which the user's next action will report.
      }
    }, LOOK_AGAIN_MILLISECONDS).unref();
  }

  #summaries(condition: string, ...values: string[]): ChatSummary[] {
    const sql = `SELECT ${CHAT_COLUMNS} FROM chats WHERE +parent_id IS NULL AND ${condition}`;
    return this.#database.all<ChatRow>(sql, ...values).map(summaryOf);
  }

  #projectOf(id: string): string | undefined {
    return this.#database.get<{ id: string }>('SELECT project_id AS id FROM chats WHERE id = ?', id)?.id;
  }

  #forget(chat: Chat): void {
    chat.removed = true;
    chat.run?.controller.abort();
    this.#open.delete(chat.id);
    chat.changed.emit();
  }
}
