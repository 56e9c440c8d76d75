import { createContext, use } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { Notice } from '#shared/notices/notice.ts';
import type { ChatView } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { watch } from '../connection/watch.ts';
import { keepUnchanged } from './keep-unchanged.ts';

export interface ChatState {
  chat?: ChatView;
  /** Why the chat could not be opened. */
  problem?: Notice;
}

export type ChatStore = StoreApi<ChatState>;

export function openChatStore(chatId: string): { store: ChatStore; close: () => void } {
  const store: ChatStore = createStore(() => ({}));
  const close = watch(
    (options) => api.chats.watch({ chatId }, options),
    (events) => {
      const latest = events.findLast((event) => event.type === 'snapshot' || event.type === 'chat');
      if (latest) store.setState((state) => ({ chat: keepUnchanged(state.chat, latest.chat) }));
    },
    (problem) => store.setState({ problem }),
  );
  return { store, close };
}

/** Provided once the store has its snapshot. «Aparte» provides its own inside the main chat's. */
export const ChatContext = createContext<ChatStore | undefined>(undefined);

export function useChat<Selected>(select: (chat: ChatView) => Selected): Selected {
  const store = use(ChatContext);
  if (!store) throw new Error('No chat is open');
  return useStore(store, ({ chat }) => {
    if (!chat) throw new Error('The chat has not loaded');
    return select(chat);
  });
}
