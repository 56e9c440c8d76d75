import type { ComponentProps, ReactNode } from 'react';
import { worktreeMessages } from '#shared/messages/changes.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useMessages } from '../state/language.ts';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';

type ConfirmRemovalProps = ComponentProps<typeof ConfirmDialog> & {
  projectId: string;
  /** Absent when all of the project's chats go. */
  chatId?: string;
};

/** Confirms that chats go, and says so if worktrees go with them. It opens only once that is known. */
export function ConfirmRemoval({ projectId, chatId, consequence, ...dialog }: ConfirmRemovalProps): ReactNode {
  const t = useMessages(worktreeMessages);
  const { value = [], current } = useAnswer(() => api.review.worktrees({ projectId }), [projectId]);
  if (!current) return null;
  const branches = value.filter((each) => each.chatId === (chatId ?? each.chatId)).map(({ branch }) => branch);
  const warning = branches.length > 0 ? ` ${t.alsoRemoved(branches)}` : '';
  return <ConfirmDialog {...dialog} consequence={consequence + warning} />;
}
