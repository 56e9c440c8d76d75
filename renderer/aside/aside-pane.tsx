import { MessagesSquare, RotateCcw, X } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { asideMessages } from '#shared/messages/aside.ts';
import { commonMessages } from '#shared/messages/common.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { Conversation } from '../chat/conversation.tsx';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import {
  ChatContext,
  focusComposer,
  openChatStore,
  useChat,
  useChatStore,
  type ChatStore,
} from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useNavigation } from '../state/navigation-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { AsideModel, AsideRoute } from './aside-route.tsx';
import { CarryContext } from './carry-context.ts';

/** «Aparte»: a side chat that knows the main one and leaves it untouched. */
export function AsidePane(): ReactNode {
  const t = useMessages(asideMessages);
  const common = useMessages(commonMessages);
  const main = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const [restarts, setRestarts] = useState(0);
  const opened = useAnswer(() => api.chats.openAside({ chatId, restart: restarts > 0 }), [chatId, restarts]);
  const aside = useLoadedChat(opened.current ? opened.value?.chatId : undefined);
  const problem = opened.problem ?? aside.problem;
  // Left open from another chat, it arrives with this one, before that has had the focus, and must not take it away.
  const [openedHere] = useState(() => main.getState().focusRequests > 0);
  const wantsFocus = openedHere || restarts > 0;
  useEffect(() => {
    if (aside.store && wantsFocus) focusComposer(aside.store);
  }, [aside.store, wantsFocus]);
  const carry = useCallback((text: string) => focusComposer(main, text), [main]);
  const close = (): void => {
    useNavigation.setState({ asideOpen: false });
    focusComposer(main);
  };
  const empty = (
    <div className="flex min-h-0 flex-1 overflow-hidden">
      <EmptyState icon={<MessagesSquare />} title={t.emptyTitle} hint={t.emptyHint} />
    </div>
  );
  return (
    <section aria-label={t.title} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center pr-2 pl-3.5">
        <h2 className="flex-1 font-semibold">{t.title}</h2>
        <IconButton label={t.restart} onClick={() => setRestarts(restarts + 1)}>
          <RotateCcw />
        </IconButton>
        <IconButton label={t.close} onClick={close}>
          <X />
        </IconButton>
      </div>
      {problem && <Callout tone="problem" notice={problem} className="m-3" />}
      {!problem && !aside.store && <p className="m-auto text-muted">{common.loading}</p>}
      {aside.store && (
        <ChatContext value={aside.store}>
          <CarryContext value={carry}>
            <AsideRoute />
            <Conversation label={t.transcript} empty={empty} controls={<AsideModel />} />
          </CarryContext>
        </ChatContext>
      )}
    </section>
  );
}

/** The chat's store, once it has its snapshot. */
function useLoadedChat(chatId: string | undefined): { store?: ChatStore; problem?: Notice } {
  const [loaded, setLoaded] = useState<{ store?: ChatStore; problem?: Notice }>({});
  useEffect(() => {
    if (!chatId) return undefined;
    const { store, close } = openChatStore(chatId);
    const unsubscribe = store.subscribe(({ chat, problem }, previous) => {
      if (!previous.chat || problem !== previous.problem) setLoaded({ store: chat && store, problem });
    });
    return () => {
      unsubscribe();
      close();
      setLoaded({});
    };
  }, [chatId]);
  return loaded;
}
