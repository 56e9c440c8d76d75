import { useState, type ReactNode } from 'react';
import { actionMessages } from '#shared/messages/actions.ts';
import { sidebarMessages } from '#shared/messages/sidebar.ts';
import type { ChatSummary } from '#shared/views.ts';
import { useMessages } from '../state/language.ts';
import { useNavigation } from '../state/navigation-store.ts';
import { useProjectChats } from '../state/project-store.ts';
import { newChat } from './chat-actions.ts';
import { ChatRow } from './chat-row.tsx';

const FIRST_ROWS = 12;
const MORE_ROWS = 50;
const QUIET_ROW = 'sidebar-row w-full pl-[31px] text-xs text-muted hover:bg-hover';

/** The project is watched for as long as this is on screen. */
export function ChatList({ projectId }: { projectId: string }): ReactNode {
  const t = useMessages(sidebarMessages);
  const actions = useMessages(actionMessages);
  const chats = useProjectChats(projectId);
  const [showArchived, setShowArchived] = useState(false);
  if (!chats) return null;
  const archived = chats.filter((chat) => chat.archived);
  return (
    <>
      <Rows chats={chats.filter((chat) => !chat.archived)} />
      {chats.length === archived.length && (
        <button type="button" className={QUIET_ROW} onClick={() => newChat(projectId)}>
          {actions.newChat}
        </button>
      )}
      {archived.length > 0 && (
        <button
          type="button"
          aria-expanded={showArchived}
          className={QUIET_ROW}
          onClick={() => setShowArchived(!showArchived)}
        >
          {t.archived(archived.length)}
        </button>
      )}
      {showArchived && <Rows chats={archived} />}
    </>
  );
}

function Rows({ chats }: { chats: ChatSummary[] }): ReactNode {
  const t = useMessages(sidebarMessages);
  const openId = useNavigation((navigation) => navigation.chatId);
  const [cap, setCap] = useState(FIRST_ROWS);
  const shown = chats.filter((chat, index) => index < cap || chat.id === openId || chat.status !== 'idle');
  return (
    <>
      <ul className="flex flex-col gap-px">
        {shown.map((chat) => (
          <ChatRow key={chat.id} chat={chat} current={chat.id === openId} />
        ))}
      </ul>
      {shown.length < chats.length && (
        <button type="button" className={QUIET_ROW} onClick={() => setCap(cap + MORE_ROWS)}>
          {t.showMore(chats.length - shown.length)}
        </button>
      )}
    </>
  );
}
