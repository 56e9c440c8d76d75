import type { CommitDraft } from '#shared/changes.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useChat } from '../state/chat-store.ts';
import { remember, useRemembered, useRevision } from './changes-store.ts';

/** When the draft fails, the user can still write a message and choose the files. */
const NO_DRAFT: CommitDraft = { message: '', own: [], mixed: [], skipped: { hooks: [], signing: false } };

interface EditableDraft {
  message: string;
  /** Undefined goes back to the drafted one. */
  setMessage: (message: string | undefined) => void;
  /** Undefined until it arrives. */
  draft?: CommitDraft;
}

/** The drafted message, or what the user has made of it, which closing the dialog does not lose. */
export function useCommitDraft(): EditableDraft {
  const chatId = useChat((chat) => chat.id);
  const { value, problem } = useAnswer(() => api.review.draftCommit({ chatId }), [chatId, useRevision()]);
  return {
    message: useRemembered('commitMessage') ?? value?.message ?? '',
    setMessage: (commitMessage) => remember(chatId, { commitMessage }),
    draft: problem ? NO_DRAFT : value,
  };
}
