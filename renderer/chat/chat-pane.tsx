import { useEffect, type ReactNode } from 'react';
import { chatMessages } from '#shared/messages/chat.ts';
import { ChatControls } from '../composer/chat-controls.tsx';
import { focusComposer, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { Conversation } from './conversation.tsx';
import { EmptyChat } from './empty-chat.tsx';

export function ChatPane(): ReactNode {
  const t = useMessages(chatMessages);
  const store = useChatStore();
  useEffect(() => focusComposer(store), [store]);
  return <Conversation label={t.conversation} empty={<EmptyChat />} controls={<ChatControls />} />;
}
