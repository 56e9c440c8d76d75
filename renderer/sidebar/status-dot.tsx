import type { ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import type { ChatSummary } from '#shared/views.ts';
import { useUnseen } from '../notifications/follow-attention.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';

const LOOKS = {
  needsYou: 'bg-attention',
  working: 'animate-pulse bg-accent',
  finished: 'border-[1.5px] border-accent',
};

/** The most pressing state among the chats that `covers` picks: one chat, or those of a project that is folded. */
export function StatusDot({ covers }: { covers: (chat: ChatSummary) => boolean }): ReactNode {
  const t = useMessages(shellMessages);
  const busy = useApp((app) => {
    const chats = app.busyChats.filter(covers);
    if (chats.length === 0) return undefined;
    return chats.some((chat) => chat.status === 'needs-you') ? 'needsYou' : 'working';
  });
  const unseen = useUnseen(({ chats }) => chats.some(covers));
  const state = busy ?? (unseen ? 'finished' : undefined);
  return (
    state && (
      <span
        role="img"
        aria-label={t[state]}
        title={t[state]}
        className={`size-2 shrink-0 rounded-full ${LOOKS[state]}`}
      />
    )
  );
}
