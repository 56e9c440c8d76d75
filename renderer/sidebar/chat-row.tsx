import { Archive, ArchiveRestore, Download, Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { actionMessages } from '#shared/messages/actions.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { shellMessages } from '#shared/messages/shell.ts';
import { sidebarMessages } from '#shared/messages/sidebar.ts';
import type { ChatSummary } from '#shared/views.ts';
import { ConfirmRemoval } from '../changes/confirm-removal.tsx';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { openChat } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { deleteChat, exportChat, setArchived } from './chat-actions.ts';
import { StatusDot } from './status-dot.tsx';

export function ChatRow({ chat, current }: { chat: ChatSummary; current: boolean }): ReactNode {
  const t = useMessages(sidebarMessages);
  const common = useMessages(commonMessages);
  const actions = useMessages(actionMessages);
  const { untitled } = useMessages(shellMessages);
  const [doing, setDoing] = useState<'renaming' | 'refocusing' | 'deleting'>();
  const title = chat.title || untitled;
  if (doing === 'renaming')
    return <TitleInput chat={chat} onDone={(byKey) => setDoing(byKey ? 'refocusing' : undefined)} />;

  const options = (
    <IconButton label={t.optionsOf(title)} className="row-action">
      <Ellipsis />
    </IconButton>
  );
  return (
    <li className={`group flex items-center rounded-md ${current ? 'bg-selected' : 'hover:bg-hover'}`}>
      <button
        type="button"
        autoFocus={doing === 'refocusing'}
        aria-current={current && 'page'}
        title={title}
        className="sidebar-row flex-1 pr-0 aria-[current=page]:text-ink"
        onClick={() => openChat(chat.id)}
        onDoubleClick={() => setDoing('renaming')}
      >
        <span className="truncate">{title}</span>
        <span className="order-first grid w-[15px] shrink-0 place-items-center">
          <StatusDot covers={({ id }) => id === chat.id} />
        </span>
      </button>
      <Menu trigger={options}>
        <MenuItem onSelect={() => setDoing('renaming')}>
          <Pencil />
          {common.rename}
        </MenuItem>
        <MenuItem onSelect={() => exportChat(chat.id)}>
          <Download />
          {actions.exportChat}
        </MenuItem>
        <MenuItem onSelect={() => attempt(setArchived(chat, !chat.archived))}>
          {chat.archived ? <ArchiveRestore /> : <Archive />}
          {chat.archived ? t.unarchive : t.archive}
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDoing('deleting')}>
          <Trash2 />
          {t.deleteChat}
        </MenuItem>
      </Menu>
      {doing === 'deleting' && (
        <ConfirmRemoval
          projectId={chat.projectId}
          chatId={chat.id}
          title={t.deleteTitle(title)}
          consequence={t.deleteConsequence}
          action={common.delete}
          onConfirm={() => attempt(deleteChat(chat))}
          onClose={() => setDoing(undefined)}
        />
      )}
    </li>
  );
}

function TitleInput({ chat, onDone }: { chat: ChatSummary; onDone: (byKey: boolean) => void }): ReactNode {
  const t = useMessages(sidebarMessages);
  const save = (typed: string, byKey: boolean): void => {
    const title = typed.trim();
    if (title && title !== chat.title) attempt(api.chats.update({ chatId: chat.id, title }));
    onDone(byKey);
  };
  return (
    <li>
      <input
        autoFocus
        aria-label={t.chatTitle}
        defaultValue={chat.title}
        maxLength={200}
        className="sidebar-row w-full bg-canvas pl-[31px] text-ink"
        onFocus={(event) => event.target.select()}
        onBlur={(event) => save(event.target.value, false)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
          // Or the same key would press the row that takes the focus.
          event.preventDefault();
          save(event.key === 'Enter' ? event.currentTarget.value : chat.title, true);
        }}
      />
    </li>
  );
}
