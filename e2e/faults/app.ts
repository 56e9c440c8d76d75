import { onTestFinished } from 'vitest';
import type { Api } from '#shared/contract/contract.ts';
import type { ChatEvent } from '#shared/views.ts';
import { startServer, type RunningServer } from '../support/built-app.ts';
import { ChatClient } from '../support/core-client.ts';
import type { Sandbox } from '../support/sandbox.ts';

interface App {
  server: RunningServer;
  api: Api;
  /** Each piece of streamed text, and when its chat's client got it. */
  deltas: { seq: number; text: string; at: number }[];
  open(chatId: string): Promise<ChatClient>;
}

/** The built app as a process that a test can kill, with clients that outlive it. */
export async function startApp(sandbox: Sandbox): Promise<App> {
  const server = await startServer(sandbox);
  onTestFinished(async () => {
    await server.stop();
  });
  const api = server.api();
  const deltas: App['deltas'] = [];
  async function* untilDropped(batches: AsyncIterable<ChatEvent[]>): AsyncGenerator<ChatEvent[]> {
    try {
      for await (const batch of batches) {
        for (const event of batch) if (event.type === 'delta') deltas.push({ ...event, at: Date.now() });
        yield batch;
      }
    } catch {
      // The app has ended.
    }
  }
  const watch = async (input: { chatId: string }): Promise<unknown> => untilDropped(await api.chats.watch(input));
  const lasting = { chats: { page: api.chats.page, watch }, composer: api.composer, flow: api.flow } as Api;
  return { server, api, deltas, open: (chatId) => ChatClient.open(lasting, chatId) };
}

/** What the composer would hold if the chat were opened now. */
export async function draftOf({ api, chatId }: ChatClient): Promise<string | undefined> {
  for await (const [first] of await api.chats.watch({ chatId }))
    return first?.type === 'snapshot' ? first.draft : undefined;
  return undefined;
}
