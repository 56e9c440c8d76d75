import { api } from '../connection/api.ts';
import type { ChatStore } from '../state/chat-store.ts';
import { addPage, keepFirst, keepLast } from './transcript-window.ts';

/** Past `MOST` entries the list is cut down to `KEPT`, so that memory does not grow with the chat. */
const MOST = 400;
const KEPT = 300;

const loading = new WeakSet<ChatStore>();

export async function loadMore(store: ChatStore, from: 'before' | 'after'): Promise<void> {
  const edge = (): number | undefined => store.getState().shown.entries.at(from === 'before' ? 0 : -1)?.seq;
  const { chat, shown } = store.getState();
  const seq = edge();
  if (!chat || seq === undefined || loading.has(store) || !(from === 'before' ? shown.hasEarlier : shown.hasLater)) {
    return;
  }
  loading.add(store);
  const page = await api.chats.page({ chatId: chat.id, from, seq }).finally(() => loading.delete(store));
  if (edge() === seq) store.setState((state) => ({ shown: addPage(state, page, from) }));
}

export async function showEntry(store: ChatStore, seq: number): Promise<void> {
  const { chat, shown } = store.getState();
  if (!chat) return;
  if (shown.entries.some((entry) => entry.seq === seq)) return store.setState({ destination: { seq } });
  const page = await api.chats.page({ chatId: chat.id, from: 'around', seq });
  store.setState((state) => ({
    shown: addPage(state, page, 'around'),
    generation: state.generation + 1,
    destination: { seq },
  }));
}

export function showLatest(store: ChatStore): void {
  store.setState(({ shown, tail, generation }) => ({
    destination: {},
    ...(shown.hasLater && { shown: tail, generation: generation + 1 }),
  }));
}

/** Lets go of the end that is farther from the entry being read. */
export function trimAround(store: ChatStore, index: number): void {
  const { shown } = store.getState();
  const { length } = shown.entries;
  if (length > MOST) store.setState({ shown: index > length / 2 ? keepLast(shown, KEPT) : keepFirst(shown, KEPT) });
}
