import { GitBranch, GitMerge } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { changeMessages, worktreeMessages } from '#shared/messages/changes.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useCall } from '../connection/use-call.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { refresh, useIsRunning, useRevision } from './changes-store.ts';
import { MergeDialog } from './merge-dialog.tsx';

/** It offers the next step only: to merge or discard the worktree's work, and then the clean-up. */
export function WorktreeCard(): ReactNode {
  const t = useMessages(worktreeMessages);
  const { busy: busyText } = useMessages(changeMessages);
  const chatId = useChat((chat) => chat.id);
  const running = useIsRunning();
  const state = useAnswer(() => api.review.worktree({ chatId }), [chatId, useRevision()]);
  const [dialog, setDialog] = useState<'merge' | 'remove' | 'discard'>();
  const { run, busy, problem = state.problem } = useCall();
  const { value: worktree } = state;
  if (!worktree) return problem && <Callout tone="problem" notice={problem} className="m-3 mb-0" />;

  const { branch, base, hasUncommitted, unmergedCommits } = worktree;
  const work = [hasUncommitted && t.uncommitted, unmergedCommits > 0 && t.unmerged(unmergedCommits)].filter(Boolean);
  const close = (): void => setDialog(undefined);
  return (
    <div role="group" aria-label={t.title} className="flex flex-col gap-1 border-b px-4 py-3">
      <p className="flex items-center gap-1.5 font-medium">
        <GitBranch className="text-muted" />
        <span className="truncate">{`${branch} → ${base}`}</span>
      </p>
      <p className="text-muted">{work.join(' · ') || t.upToDate(base)}</p>
      <div className="mt-1 flex flex-wrap gap-2">
        <Button
          small
          disabled={running || busy}
          title={running ? busyText : undefined}
          onClick={() => setDialog(work.length > 0 ? 'merge' : 'remove')}
        >
          {work.length > 0 && <GitMerge />}
          {work.length > 0 ? t.open : t.remove}
        </Button>
        {work.length > 0 && (
          <Button
            small
            disabled={running || busy}
            title={running ? busyText : undefined}
            onClick={() => setDialog('discard')}
          >
            {t.discard}
          </Button>
        )}
      </div>
      {problem && <Callout tone="problem" notice={problem} className="mt-1" />}
      {dialog === 'merge' && <MergeDialog worktree={worktree} onClose={close} />}
      {dialog === 'discard' && (
        <ConfirmDialog
          title={t.discardTitle}
          consequence={`${t.discardConsequence(work.join(', ').toLowerCase())} ${t.removeConsequence(branch)}`}
          action={t.discardAction}
          onConfirm={() => run(() => api.review.removeWorktree({ chatId, discard: true }).finally(refresh))}
          onClose={close}
        />
      )}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={t.removeTitle}
          consequence={t.removeConsequence(branch)}
          action={t.removeAction}
          onConfirm={() => run(() => api.review.removeWorktree({ chatId }).finally(refresh))}
          onClose={close}
        />
      )}
    </div>
  );
}
