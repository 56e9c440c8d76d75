import { useState, type DragEvent, type KeyboardEvent, type ReactNode } from 'react';
import { composerMessages } from '#shared/messages/composer.ts';
import { OwnProviderQuestion } from '../agents/own-provider-question.tsx';
import { Composer } from '../composer/composer.tsx';
import { isComposing } from '../composer/keys.ts';
import { Queue } from '../composer/queue.tsx';
import { TokenLine } from '../composer/token-line.tsx';
import { useAttachments } from '../composer/use-attachments.ts';
import { api } from '../connection/api.ts';
import { useAgent } from '../state/app-store.ts';
import { useChat, useChatState, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Announcer } from './announcer.tsx';
import { COLUMN } from './layout.tsx';
import { Transcript } from './transcript.tsx';

interface ConversationProps {
  label: string;
  /** Shown until there is an entry. */
  empty: ReactNode;
  /** Beside the composer's own buttons. */
  controls?: ReactNode;
}

/** A transcript over its composer, for the chat in context. Files may be dropped anywhere on it. */
export function Conversation({ label, empty, controls }: ConversationProps): ReactNode {
  const t = useMessages(composerMessages);
  const store = useChatStore();
  const isEmpty = useChatState(({ tail }) => tail.entries.length === 0 && !tail.hasEarlier);
  const agent = useAgent(useChat((chat) => chat.active.agent));
  const attachments = useAttachments();
  const [dragging, setDragging] = useState(false);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') attachments.add([...event.dataTransfer.files]);
  };
  const stopOnEscape = (event: KeyboardEvent): void => {
    const { chat } = store.getState();
    // A menu's Escape bubbles here through its portal, and only means to close it.
    const inPane = event.target instanceof Node && event.currentTarget.contains(event.target);
    if (event.key !== 'Escape' || !inPane || event.defaultPrevented || isComposing(event) || !chat?.running) return;
    attempt(api.composer.stop({ chatId: chat.id }));
  };

  return (
    <div
      className="relative flex min-h-0 flex-1 flex-col"
      onKeyDown={stopOnEscape}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {isEmpty ? empty : <Transcript label={label} />}
      <div className="px-2.5">
        <div className={`${COLUMN} flex flex-col gap-1.5 pb-1.5`}>
          {agent?.ownProvider && !agent.ownProvider.choice && <OwnProviderQuestion agent={agent} />}
          <Queue />
          <Composer attachments={attachments} controls={controls} />
          <TokenLine />
        </div>
      </div>
      {dragging && (
        <div className="pointer-events-none absolute inset-2 grid place-items-center rounded-xl border border-dashed border-accent bg-canvas/90 font-medium text-accent">
          {t.dropHere}
        </div>
      )}
      <Announcer />
    </div>
  );
}
