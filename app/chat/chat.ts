import { isDeepStrictEqual } from 'node:util';
import { fitToTeam, type Flow } from '#shared/flow.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Route } from '#shared/routing/route.ts';
import type { Attachment } from '#shared/transcript.ts';
import type { Activity } from '#shared/turns.ts';
import type { ChatEvent, ChatStatus } from '#shared/views.ts';
import type { Workspace } from '../agents/agent.ts';
import type { Project } from '../projects/project.ts';
import { Signal } from '../signal.ts';
import type { Database } from '../storage/database.ts';
import { Cards } from './cards.ts';
import type { ChatLock } from './chat-lock.ts';
import type { ChatState } from './chat-state.ts';
import { Transcript } from './transcript.ts';

export interface ChatRow {
  id: string;
  projectId: string;
  parentId: string | null;
  title: string;
  updatedAt: number;
  archived: number;
  status: ChatStatus;
  resumeAt: number | null;
  /** 1 while a process, this one or another, is at work on it. */
  running: number;
}

export const CHAT_COLUMNS = `id, project_id AS projectId, parent_id AS parentId, title, updated_at AS updatedAt, archived,
  status, resume_at AS resumeAt, running`;

const WRITABLE = {
  title: 'title',
  updatedAt: 'updated_at',
  archived: 'archived',
  status: 'status',
  resumeAt: 'resume_at',
};

/** From the user's message until the flow stops for the user again. It may span several turns. */
export interface Run {
  controller: AbortController;
  startedAt: number;
  ended: Promise<void>;
  route?: Route;
  activity?: Activity;
}

/** One chat's stored state and live events. What happens in a chat is in the functions beside this file. */
export class Chat {
  /** Its view may differ. */
  readonly changed = new Signal();
  /** `reload`: another process changed it, so watchers start again from a snapshot. */
  readonly events = new Signal<ChatEvent | { type: 'reload' }>();
  readonly id: string;
  readonly project: Project;
  readonly transcript: Transcript;
  readonly cards: Cards;
  row: ChatRow;
  state: ChatState;
  run: Run | undefined;
  removed = false;
  readonly #database: Database;
  readonly #listChanged: Signal;
  readonly #lock: ChatLock;

  constructor(database: Database, project: Project, id: string, listChanged: Signal, lock: ChatLock) {
    this.#lock = lock;
    this.#database = database;
    this.#listChanged = listChanged;
    this.id = id;
    this.project = project;
    [this.row, this.state] = this.#read();
    this.transcript = new Transcript(database, id, (event) => this.#publish(event));
    this.cards = new Cards(
      this.transcript,
      (waiting) => this.run && this.setRow({ status: waiting ? 'needs-you' : 'working' }),
    );
  }

  get flow(): Flow {
    return fitToTeam(this.state.flow, this.project.config.team);
  }

  get isAside(): boolean {
    return this.row.parentId !== null;
  }

  get workspace(): Workspace {
    return { cwd: this.state.worktree?.folder ?? this.project.folder, trusted: this.project.state.trusted };
  }

  get draft(): string {
    return this.#database.get<{ draft: string }>('SELECT draft FROM chats WHERE id = ?', this.id)?.draft ?? '';
  }

  set draft(text: string) {
    this.#database.run('UPDATE chats SET draft = ? WHERE id = ?', text, this.id);
  }

  get attached(): Attachment[] {
    return this.state.attached ?? [];
  }

  set attached(attached: Attachment[]) {
    if (!isDeepStrictEqual(attached, this.attached)) this.update({ attached });
  }

  update(change: Partial<ChatState>): void {
    this.atomically(() => {
      const state = { ...this.state, ...change };
      this.#database.run('UPDATE chats SET state = ? WHERE id = ?', JSON.stringify(state), this.id);
      this.state = state;
    });
    this.changed.emit();
  }

  /** All that `work` changes is stored and published, or none of it. */
  atomically<Result>(work: () => Result): Result {
    return this.#database.transaction(work);
  }

  setRow(change: Partial<Pick<ChatRow, keyof typeof WRITABLE>>): void {
    const fields = (Object.keys(change) as (keyof typeof WRITABLE)[]).filter((field) => change[field] !== undefined);
    if (fields.length === 0) return;
    const assignments = fields.map((field) => `${WRITABLE[field]} = ?`).join(', ');
    this.#database.run(
      `UPDATE chats SET ${assignments} WHERE id = ?`,
      ...fields.map((field) => change[field] ?? null),
      this.id,
    );
    [this.row] = this.#read();
    this.changed.emit();
    this.#listChanged.emit();
  }

  showInRun(change: Pick<Run, 'route'> | Pick<Run, 'activity'>): void {
    if (this.run) Object.assign(this.run, change);
    this.changed.emit();
  }

  /** Puts messages that did not get through back in the composer. */
  restore(messages: readonly { text: string; attachments: Attachment[] }[]): void {
    if (messages.length === 0) return;
    const text = messages.map((message) => message.text).join('\n\n');
    this.draft = [text, this.draft].filter(Boolean).join('\n\n');
    const attachments = messages.flatMap((message) => message.attachments);
    this.attached = [...attachments, ...this.attached];
    this.#publish({ type: 'restore', text, attachments });
  }

  /** Takes in what another process stored, and drops what a failed transaction did not. */
  reload(): void {
    const before = JSON.stringify([this.row, this.state]);
    const wasElsewhere = this.row.running === 1;
    [this.row, this.state] = this.#read();
    const differs = JSON.stringify([this.row, this.state]) !== before;
    if (this.run && this.#lock.holds(this.id)) this.changed.emit();
    else if (differs || wasElsewhere) this.events.emit({ type: 'reload' });
  }

  #publish(event: ChatEvent): void {
    this.#database.afterCommit(() => this.events.emit(event));
  }

  #read(): [ChatRow, ChatState] {
    const found = this.#database.get<ChatRow & { state: string }>(
      `SELECT ${CHAT_COLUMNS}, state FROM chats WHERE id = ?`,
      this.id,
    );
    if (!found) throw new NoticeError({ code: 'chatGone', id: this.id });
    const { state, ...row } = found;
    if (row.running && this.#lock.isAbandoned(this.id)) row.running = 0;
    return [row, JSON.parse(state) as ChatState];
  }
}
