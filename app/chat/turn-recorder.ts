import { LIMITS } from '#shared/limits.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { EntryOf } from '#shared/transcript.ts';
import type { Action } from '#shared/turns.ts';
import type { AgentEvent } from '../agents/agent.ts';
import { pathWithin } from '../projects/paths.ts';
import type { Services } from '../services.ts';
import { addUsage, noteAnsweringModel } from '../usage/turn-records.ts';
import type { Conversation } from './chat-state.ts';
import type { Chat } from './chat.ts';
import { clip } from './clip.ts';

/** Turns an agent's events into the chat's entries and state. */
export class TurnRecorder {
  #kept = '';
  #latest = '';
  readonly #services: Services;
  readonly #chat: Chat;
  readonly #conversation: string;
  #header: EntryOf<'turn'>;
  readonly #texts = new Map<string, EntryOf<'text' | 'thinking'>>();
  readonly #tools = new Map<string, EntryOf<'tool'>>();
  readonly #notices = new Set<string>();

  constructor(services: Services, chat: Chat, conversation: string, header: EntryOf<'turn'>) {
    this.#services = services;
    this.#chat = chat;
    this.#conversation = conversation;
    this.#header = header;
  }

  /** The last thing that the role said. */
  get message(): string {
    return [this.#kept, this.#latest].filter(Boolean).join('\n\n');
  }

  /** What is said after a handoff, such as a goodbye, adds to the report before it and does not replace it. */
  keepMessage(): void {
    [this.#kept, this.#latest] = [this.message, ''];
    this.#texts.clear();
  }

  record(event: AgentEvent): void {
    const chat = this.#chat;
    switch (event.type) {
      case 'text':
      case 'thinking':
        return this.#write(event.type, event.id, event.delta);
      case 'retract':
        return this.#retract(event.id);
      case 'tool-start':
        return this.#startTool(event.id, event.action);
      case 'tool-end':
        return this.#endTool(event);
      case 'resume':
        if (chat.state.conversations[this.#conversation]?.resume !== event.token)
          this.remember({ resume: event.token });
        return;
      case 'model':
        return this.#noteModel(event.id);
      case 'usage':
        addUsage(this.#services.database, this.#header.turnId, event.usage);
        return chat.changed.emit();
      case 'context':
        return this.remember({ context: { model: this.#header.model, used: event.used, window: event.window } });
      case 'usage-windows':
        return this.#services.agents.noteUsageWindows(this.#header.agent, event.windows);
      case 'activity':
        return chat.showInRun({ activity: event.activity });
      case 'notice':
        return this.#notice(event.notice);
    }
  }

  remember(change: Partial<Conversation>): void {
    const { conversations } = this.#chat.state;
    const conversation = { ...conversations[this.#conversation], agent: this.#header.agent, ...change };
    this.#chat.update({ conversations: { ...conversations, [this.#conversation]: conversation } });
  }

  /** Something else follows in the transcript, so the text so far is finished. */
  closeTexts(): void {
    for (const entry of this.#texts.values()) {
      if (entry.open) this.#chat.transcript.replace(Object.assign(entry, { open: undefined }));
    }
  }

  #write(kind: 'text' | 'thinking', id: string, delta: string): void {
    const { transcript } = this.#chat;
    let entry = this.#texts.get(id);
    if (entry) {
      if (!entry.open) transcript.replace(Object.assign(entry, { open: true }));
      transcript.extend(entry, delta);
    } else {
      if (!delta.trim()) return;
      this.closeTexts();
      entry = transcript.append({ kind, text: delta, open: true });
      this.#texts.set(id, entry);
    }
    if (kind === 'text') this.#latest = entry.text;
  }

  #retract(id: string): void {
    const entry = this.#texts.get(id);
    if (!entry) return;
    this.#texts.delete(id);
    this.#chat.transcript.remove(entry.seq);
    this.#latest = [...this.#texts.values()].findLast(({ kind }) => kind === 'text')?.text ?? '';
  }

  #startTool(id: string, called: Action): void {
    this.closeTexts();
    const action = forDisplay(called, this.#chat.workspace.cwd, LIMITS.toolOutputCharacters);
    const known = this.#tools.get(id);
    if (known) this.#chat.transcript.replace(Object.assign(known, { action }));
    else this.#tools.set(id, this.#chat.transcript.append({ kind: 'tool', action, status: 'running' }));
  }

  #endTool({ id, output, failed }: { id: string; output: string; failed: boolean }): void {
    const entry = this.#tools.get(id);
    if (!entry) return;
    this.#tools.delete(id);
    this.#chat.transcript.replace({
      ...entry,
      status: failed ? 'failed' : 'done',
      output: clip(output, LIMITS.toolOutputCharacters),
    });
  }

  #noteModel(id: string): void {
    if (this.#header.answeredBy === id) return;
    this.#header = { ...this.#header, answeredBy: id };
    this.#chat.transcript.replace(this.#header);
    noteAnsweringModel(this.#services.database, this.#header.turnId, id);
    this.#chat.update({ answeredBy: { ...this.#chat.state.answeredBy, [this.#header.role.id]: id } });
  }

  #notice(notice: Notice): void {
    const key = JSON.stringify(notice);
    if (this.#notices.has(key)) return;
    this.#notices.add(key);
    this.#chat.transcript.notice(notice, notice.code === 'compacted' ? 'info' : 'warning');
  }
}

/** With paths relative to the project. A command is never cut: the user must see all that they allow. */
export function forDisplay(action: Action, cwd: string, characters: number): Action {
  const shown = (path: string): string => (pathWithin(cwd, path) ?? path) || '.';
  switch (action.kind) {
    case 'edit':
      return {
        ...action,
        files: action.files.map(({ path, diff }) => ({ path: shown(path), diff: clip(diff, characters) })),
      };
    case 'read':
      return { ...action, path: shown(action.path) };
    case 'search':
      return { ...action, path: action.path && shown(action.path) };
    case 'internal':
    case 'other':
      return { ...action, detail: clip(action.detail, characters) };
    default:
      return action;
  }
}
