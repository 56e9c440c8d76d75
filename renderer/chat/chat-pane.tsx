import type { ReactNode } from 'react';
import { chatMessages } from '#shared/messages/chat.ts';
import { ChatControls } from '../composer/chat-controls.tsx';
import { useMessages } from '../state/language.ts';
import { Conversation } from './conversation.tsx';
import { EmptyChat } from './empty-chat.tsx';

export function ChatPane(): ReactNode {
  const t = useMessages(chatMessages);
  return <Conversation label={t.conversation} empty={<EmptyChat />} controls={<ChatControls />} />;
}
