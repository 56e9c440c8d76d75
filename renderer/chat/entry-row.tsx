import { memo, type ReactNode } from 'react';
import type { Entry } from '#shared/transcript.ts';
import { useChatState } from '../state/chat-store.ts';
import { ChangesLine, CheckLine, ThinkingLine, ToolLine } from './entries/activity.tsx';
import { FailureCard } from './entries/failure-card.tsx';
import { Reply, TurnHeading, UserMessage } from './entries/messages.tsx';
import { CommandResult, NoticeLine } from './entries/notices.tsx';
import { PermissionCard } from './entries/permission-card.tsx';
import { QuestionCard } from './entries/question-card.tsx';
import { HandoffNote, RelayNote } from './entries/relay.tsx';
import { SprintCard } from './entries/sprint-card.tsx';
import { COLUMN } from './layout.tsx';

/** Reads its own entry, so that a delta renders this row alone. */
export const EntryRow = memo(function EntryRow({ seq }: { seq: number }): ReactNode {
  const entry = useChatState(({ shown }) => shown.entries.findLast((each) => each.seq === seq));
  const sought = useChatState(({ destination }) => destination.seq === seq);
  if (!entry) return null;
  return (
    // The list ignores the pointer while it scrolls, which it does throughout a streamed reply.
    <div
      aria-current={sought || undefined}
      className={`${COLUMN} pointer-events-auto flow-root rounded-lg ${sought ? 'bg-accent/8' : ''}`}
    >
      {renderEntry(entry)}
    </div>
  );
});

function renderEntry(entry: Entry): ReactNode {
  switch (entry.kind) {
    case 'user':
      return <UserMessage entry={entry} />;
    case 'turn':
      return <TurnHeading entry={entry} />;
    case 'text':
      return <Reply seq={entry.seq} text={entry.text} open={entry.open} />;
    case 'thinking':
      return <ThinkingLine text={entry.text} open={entry.open} />;
    case 'tool':
      return <ToolLine entry={entry} />;
    case 'permission':
      return <PermissionCard entry={entry} />;
    case 'question':
      return <QuestionCard entry={entry} />;
    case 'relay':
      return <RelayNote entry={entry} />;
    case 'handoff':
      return <HandoffNote entry={entry} />;
    case 'notice':
      return <NoticeLine notice={entry.notice} tone={entry.tone} />;
    case 'command':
      return <CommandResult entry={entry} />;
    case 'failure':
      return <FailureCard entry={entry} />;
    case 'check':
      return <CheckLine entry={entry} />;
    case 'changes':
      return <ChangesLine entry={entry} />;
    case 'sprint':
      return <SprintCard entry={entry} />;
  }
}
