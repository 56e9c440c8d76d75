import { GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { agentStateMessages } from '#shared/messages/agents.ts';
import { topBarMessages } from '#shared/messages/top-bar.ts';
import type { ChatView } from '#shared/views.ts';
import { useAgent } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { openDialog } from '../state/navigation-store.ts';

const DOTS = {
  working: 'animate-pulse bg-accent',
  elsewhere: 'animate-pulse bg-accent',
  waiting: 'bg-attention',
  idle: 'bg-line-strong',
};

function activityOf({ runningElsewhere, status }: ChatView): keyof typeof DOTS {
  if (runningElsewhere) return 'elsewhere';
  return status === 'needs-you' ? 'waiting' : status;
}

/** The session of the active role's agent or, if that agent cannot answer, the way to fix it. */
export function SessionIndicator(): ReactNode {
  const t = useMessages(topBarMessages);
  const states = useMessages(agentStateMessages);
  const { agent, modelName } = useChat((chat) => chat.active);
  const activity = useChat(activityOf);
  const worktree = useChat((chat) => chat.worktree);
  const state = useAgent(agent)?.state ?? 'missing';
  return (
    <div
      role="group"
      aria-label={t.session(agentName(agent))}
      className="flex min-w-24 flex-1 items-center gap-2 px-1.5 text-muted"
    >
      {state === 'ready' || state === 'checking' ? (
        <>
          <span className={`size-1.5 shrink-0 rounded-full ${DOTS[activity]}`} />
          <span className="truncate">{[modelName, t[activity]].filter(Boolean).join(' · ')}</span>
        </>
      ) : (
        <button
          type="button"
          className="truncate text-warning underline underline-offset-2"
          onClick={() => openDialog('settings', 'agents')}
        >
          {states[state]}
        </button>
      )}
      {worktree && (
        <span title={worktree.folder} className="flex min-w-4 shrink-100 items-center gap-1">
          <GitBranch className="size-3.5" />
          <span className="truncate">{worktree.branch}</span>
        </span>
      )}
    </div>
  );
}
