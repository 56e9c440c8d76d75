import { useEffect } from 'react';
import { api } from '../connection/api.ts';
import { useChat, useChatStore } from '../state/chat-store.ts';

const PAUSE_MS = 300;

/** Saves what the composer holds at each pause in typing, and at once on leaving the chat or the page. */
export function useSavedDraft(): void {
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  useEffect(() => {
    let unsaved = false;
    let timer: number | undefined;
    const save = (): void => {
      clearTimeout(timer);
      if (!unsaved) return;
      unsaved = false;
      // The text is still on screen, or its chat is gone. Either way there is nothing to tell, only to try again.
      api.composer.saveDraft({ chatId, ...store.getState().draft }).catch(() => (unsaved = true));
    };
    const unsubscribe = store.subscribe(({ draft }, previous) => {
      if (draft === previous.draft) return;
      unsaved = true;
      clearTimeout(timer);
      timer = setTimeout(save, PAUSE_MS);
    });
    const listening = new AbortController();
    for (const type of ['beforeunload', 'pagehide', 'blur']) addEventListener(type, save, { signal: listening.signal });
    return () => {
      unsubscribe();
      listening.abort();
      save();
    };
  }, [store, chatId]);
}
