import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatEvent } from '#shared/views.ts';
import type { Services } from '../services.ts';
import { changesOf } from '../signal.ts';
import { viewOf } from './chat-view.ts';
import type { Chat } from './chat.ts';

/** After a batch with streamed text, what comes within about a frame joins the next. The first token never waits. */
const BATCH_MILLISECONDS = 12;

/** A snapshot, and then what happens, in order. Ends when the chat is removed. */
export async function* watchChat(services: Services, chat: Chat, abort: AbortSignal): AsyncGenerator<ChatEvent[]> {
  let events: ChatEvent[] = [];
  let needsSnapshot = true;
  let viewChanged = false;
  let sentView = '';
  const { agents, profiles, licence, chats } = services;
  const { parentId } = chat.row;
  const viewSources = [chat.changed, chat.project.changed, agents.changed, profiles.file.changed, licence.changed];
  if (parentId) viewSources.push(chats.get(parentId).changed);
  const subscriptions = [
    ...viewSources.map((source) => source.listen(() => (viewChanged = true))),
    chat.events.listen((event) => {
      const previous = events.at(-1);
      if (event.type === 'reload') needsSnapshot = true;
      else if (event.type === 'delta' && previous?.type === 'delta' && previous.seq === event.seq)
        previous.text += event.text;
      else events.push({ ...event });
    }),
  ];
  try {
    for await (const _ of changesOf([chat.events, ...viewSources], abort)) {
      if (chat.removed) return;
      let batch = events;
      events = [];
      if (needsSnapshot || viewChanged) {
        const view = viewOf(services, chat);
        const json = JSON.stringify(view);
        const forComposer = batch.filter(({ type }) => type === 'restore' || type === 'resent');
        if (needsSnapshot)
          batch = [
            {
              type: 'snapshot',
              chat: view,
              page: chat.transcript.page(),
              draft: chat.draft,
              attachments: chat.attached,
            },
            ...(sentView ? forComposer : []),
          ];
        else if (json !== sentView) batch.push({ type: 'chat', chat: view });
        [sentView, needsSnapshot, viewChanged] = [json, false, false];
      }
      if (batch.length > 0) yield batch;
      if (batch.some(({ type }) => type === 'delta')) await sleep(BATCH_MILLISECONDS);
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}
