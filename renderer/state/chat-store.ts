import { createContext, use } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { Notice } from '#shared/notices/notice.ts';
import type { Attachment } from '#shared/transcript.ts';
import type { ChatEvent, ChatView } from '#shared/views.ts';
import { batchPerFrame } from '../chat/frame-batcher.ts';
import { applyEvent, EMPTY_PAGE, type TranscriptWindow } from '../chat/transcript-window.ts';
import { api } from '../connection/api.ts';
import { watch } from '../connection/watch.ts';
import { keepUnchanged } from './keep-unchanged.ts';

export interface Draft {
  text: string;
  attachments: Attachment[];
}

export interface ChatState extends TranscriptWindow {
  chat?: ChatView;
  /** Why the chat could not be opened. */
  problem?: Notice;
  /** What the composer holds. */
  draft: Draft;
  /** Grows each time that the composer should take the focus. */
  focusRequests: number;
  /** Where the list should scroll to: an entry, else the end. Each request is a new object. */
  destination: { seq?: number };
  /** Grows when `shown` is replaced, and the heights that the list has measured no longer apply. */
  generation: number;
}

export type ChatStore = StoreApi<ChatState>;

export const EMPTY_DRAFT: Draft = { text: '', attachments: [] };

export function openChatStore(chatId: string): { store: ChatStore; close: () => void } {
  const store = createStore<ChatState>(() => ({
    shown: EMPTY_PAGE,
    tail: EMPTY_PAGE,
    draft: EMPTY_DRAFT,
    focusRequests: 0,
    destination: {},
    generation: 0,
  }));
  const close = watch(
    (options) => api.chats.watch({ chatId }, options),
    batchPerFrame((events) => store.setState((state) => events.reduce(reduce, state))),
    (problem) => store.setState({ problem }),
  );
  return { store, close };
}

function reduce(state: ChatState, event: ChatEvent): ChatState {
  if (event.type === 'chat') return { ...state, chat: keepUnchanged(state.chat, event.chat) };
  if (event.type === 'restore') return { ...state, draft: joinDrafts(event, state.draft) };
  if (event.type === 'resent') return state.draft.text === event.text ? { ...state, draft: EMPTY_DRAFT } : state;
  const next = { ...state, ...applyEvent(state, event) };
  if (event.type !== 'snapshot') return next;
  const moved = state.shown.entries[0]?.seq !== event.page.entries[0]?.seq;
  return {
    ...next,
    ...(moved && { generation: state.generation + 1, destination: {} }),
    chat: keepUnchanged(state.chat, event.chat),
    // After a reconnection, what is in the composer is newer than what was saved.
    draft: state.chat ? state.draft : { text: event.draft, attachments: event.attachments },
  };
}

export function joinDrafts(first: Draft, second: Draft): Draft {
  return {
    text: [first.text, second.text].filter(Boolean).join('\n\n'),
    attachments: [...first.attachments, ...second.attachments],
  };
}

/** Focuses the composer, with `text` after what it already holds. */
export function focusComposer(store: ChatStore, text = ''): void {
  store.setState(({ draft, focusRequests }) => ({
    draft: joinDrafts(draft, { text, attachments: [] }),
    focusRequests: focusRequests + 1,
  }));
}

/** Provided once the store has its snapshot. «Aparte» provides its own inside the main chat's. */
export const ChatContext = createContext<ChatStore | undefined>(undefined);

export function useChatStore(): ChatStore {
  const store = use(ChatContext);
  if (!store) throw new Error('No chat is open');
  return store;
}

export function useChatState<Selected>(select: (state: ChatState) => Selected): Selected {
  return useStore(useChatStore(), select);
}

export function useChat<Selected>(select: (chat: ChatView) => Selected): Selected {
  return useChatState(({ chat }) => {
    if (!chat) throw new Error('The chat has not loaded');
    return select(chat);
  });
}
