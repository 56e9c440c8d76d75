import { isDeepStrictEqual } from 'node:util';
import { createRouterClient } from '@orpc/server';
import { onTestFinished } from 'vitest';
import { loadSettingsStore } from '#app/cli/host.ts';
import { createCore } from '#app/core.ts';
import type { Host } from '#app/host.ts';
import type { Api } from '#shared/contract/contract.ts';
import { noticeText } from '#shared/notices/notice.ts';
import type { Entry, EntryOf } from '#shared/transcript.ts';
import type { ChatEvent, ChatView } from '#shared/views.ts';
import type { ScriptedServer } from '../scripted/server.ts';
import { createSandbox, type Sandbox } from './sandbox.ts';

type ProjectOptions = Omit<Parameters<Api['projects']['add']>[0], 'folder'>;

/** A sandbox that is removed when the test ends, after whatever was started in it. */
export function useSandbox(): Sandbox {
  const sandbox = createSandbox();
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

export async function useServer<Server extends ScriptedServer>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

/** The real core in this process, as a client sees it. It is closed when the test ends. */
export function startCore(sandbox: Sandbox, host: Partial<Host> = {}): { api: Api; close: () => Promise<void> } {
  const core = createCore({ env: sandbox.env, version: 'test', loadSettingsStore, ...host });
  onTestFinished(() => core.close());
  return { api: createRouterClient(core.router), close: () => core.close() };
}

/** Starts the core, adds `sandbox.project` and opens a chat in it. */
export async function startChat(
  sandbox: Sandbox,
  options: ProjectOptions = {},
): Promise<ChatClient & { closeCore: () => Promise<void> }> {
  const { api, close } = startCore(sandbox);
  const { projectId } = await api.projects.add({ folder: sandbox.project, trusted: true, agent: 'claude', ...options });
  const { chatId } = await api.chats.create({ projectId });
  return Object.assign(await ChatClient.open(api, chatId), { closeCore: close });
}

/** Follows a chat as the window does, and waits on its events. */
export class ChatClient {
  readonly api: Api;
  readonly chatId: string;
  view!: ChatView;
  /** What failures put back in the composer. */
  readonly restored: string[] = [];
  readonly #entries = new Map<number, Entry>();
  #changed = Promise.withResolvers<void>();

  static async open(api: Api, chatId: string): Promise<ChatClient> {
    const client = new ChatClient(api, chatId);
    const batches = await api.chats.watch({ chatId });
    void (async () => {
      for await (const batch of batches) client.#apply(batch);
    })();
    await client.until(() => client.view);
    return client;
  }

  private constructor(api: Api, chatId: string) {
    this.api = api;
    this.chatId = chatId;
  }

  get projectId(): string {
    return this.view.projectId;
  }

  get entries(): Entry[] {
    return [...this.#entries.values()];
  }

  of<Kind extends Entry['kind']>(kind: Kind): EntryOf<Kind>[] {
    return this.entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
  }

  /** Every notice, handoff note and failure, as a Spanish user reads them. */
  get notices(): string[] {
    return this.entries
      .flatMap((entry) => {
        if (entry.kind === 'notice') return [entry.notice];
        if (entry.kind === 'relay') return [entry.note, ...entry.warnings];
        if (entry.kind === 'command') return entry.lines;
        return entry.kind === 'failure' ? [entry.headline] : [];
      })
      .map((notice) => noticeText(notice, 'es'));
  }

  async until<Found>(look: () => Found): Promise<NonNullable<Found>> {
    for (;;) {
      const found = look();
      if (found) return found;
      await this.#changed.promise;
    }
  }

  /** Resolves when the chat is not running, judged by the core's state now and not by events still on their way. */
  async idle(): Promise<void> {
    for await (const batch of await this.api.chats.watch({ chatId: this.chatId })) {
      const view = batch.findLast((event) => event.type === 'snapshot' || event.type === 'chat')?.chat;
      if (!view || view.running || view.runningElsewhere) continue;
      const { entries } = await this.api.chats.page({
        chatId: this.chatId,
        from: 'before',
        seq: Number.MAX_SAFE_INTEGER,
      });
      const last = entries.at(-1)?.seq;
      await this.until(
        () => isDeepStrictEqual(this.view.flow, view.flow) && !this.view.running && (!last || this.#entries.has(last)),
      );
      this.view = view;
      return;
    }
  }

  /** Sends a message and returns at once. */
  post(text: string, role?: string): Promise<void> {
    return this.api.composer.send({ chatId: this.chatId, text, role });
  }

  /** Sends a message and waits until the chat needs the user again. */
  async say(text: string, role?: string): Promise<void> {
    await this.post(text, role);
    await this.idle();
  }

  async decide(decision: 'proceed' | 'decline' = 'proceed'): Promise<void> {
    await this.api.flow.decide({ chatId: this.chatId, revision: this.view.flow.revision, decision });
    await this.idle();
  }

  async answerPermission(answer: 'allow' | 'always' | 'deny'): Promise<EntryOf<'permission'>> {
    const card = await this.until(() => this.of('permission').find(({ status }) => status === 'pending'));
    await this.api.composer.answerPermission({ chatId: this.chatId, seq: card.seq, answer });
    await this.until(() => !this.of('permission').some(({ seq, status }) => seq === card.seq && status === 'pending'));
    return card;
  }

  #apply(batch: ChatEvent[]): void {
    for (const event of batch) {
      if (event.type === 'snapshot') {
        this.#entries.clear();
        for (const entry of event.page.entries) this.#entries.set(entry.seq, entry);
      }
      if (event.type === 'snapshot' || event.type === 'chat') this.view = event.chat;
      if (event.type === 'entry') this.#entries.set(event.entry.seq, event.entry);
      if (event.type === 'remove') this.#entries.delete(event.seq);
      if (event.type === 'restore') this.restored.push(event.text);
      if (event.type === 'delta') (this.#entries.get(event.seq) as EntryOf<'text'>).text += event.text;
    }
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }
}
