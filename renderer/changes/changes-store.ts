import { useEffect } from 'react';
import { create } from 'zustand';
import { withComment, type LineComment, type Scope } from '#shared/changes.ts';
import { api } from '../connection/api.ts';
import { useChat, useChatState } from '../state/chat-store.ts';
import { attempt } from '../state/toast-store.ts';
import type { Layout } from './diff-rows.ts';

/** What outlives the panel and its dialogs. */
interface ChatChanges {
  scope?: Scope;
  comments?: LineComment[];
  /** Only once the user has edited the draft. */
  commitMessage?: string;
}

const useChanges = create<{ chats: Record<string, ChatChanges>; refreshes: number }>(() => ({
  chats: {},
  refreshes: 0,
}));

export const useLayout = create<Layout>(() => 'unified');

export function remember(chatId: string, change: ChatChanges): void {
  useChanges.setState(({ chats }) => ({ chats: { ...chats, [chatId]: { ...chats[chatId], ...change } } }));
}

export function useRemembered<Key extends keyof ChatChanges>(key: Key): ChatChanges[Key] {
  const chatId = useChat((chat) => chat.id);
  return useChanges(({ chats }) => chats[chatId]?.[key]);
}

export function refresh(): void {
  useChanges.setState(({ refreshes }) => ({ refreshes: refreshes + 1 }));
}

/** Differs whenever the changes may: a turn has ended or been undone, or `refresh` was called. */
export function useRevision(): string {
  const latest = useChatState(({ tail }) => tail.entries.findLast((entry) => entry.kind === 'changes'));
  return [useChanges(({ refreshes }) => refreshes), latest?.seq, latest?.undone, useIsRunning()].join();
}

/** The user may have edited or committed in another program. */
export function useRefreshOnFocus(): void {
  useEffect(() => {
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);
}

export function useIsRunning(): boolean {
  return useChat((chat) => chat.running !== undefined || chat.runningElsewhere);
}

const NO_COMMENTS: LineComment[] = [];

export function useComments(): LineComment[] {
  return useRemembered('comments') ?? NO_COMMENTS;
}

export async function loadComments(chatId: string): Promise<void> {
  remember(chatId, { comments: await api.review.comments({ chatId }) });
}

/** A blank text removes it. */
export function saveComment(chatId: string, comment: LineComment): void {
  remember(chatId, { comments: withComment(useChanges.getState().chats[chatId]?.comments ?? [], comment) });
  attempt(api.review.comment({ chatId, ...comment }));
}
