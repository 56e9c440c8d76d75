import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useChat } from '../state/chat-store.ts';
import { remember, useRemembered } from './changes-store.ts';

interface CommitDraft {
  message: string;
  /** Undefined goes back to the drafted one. */
  setMessage: (message: string | undefined) => void;
  /** Those that the chat changed. Undefined until they arrive. */
  paths?: string[];
}

/** The drafted message, or what the user has made of it, which closing the dialog does not lose. */
export function useCommitDraft(): CommitDraft {
  const chatId = useChat((chat) => chat.id);
  const { value, problem } = useAnswer(() => api.review.draftCommit({ chatId }), [chatId]);
  return {
    message: useRemembered('commitMessage') ?? value?.message ?? '',
    setMessage: (commitMessage) => remember(chatId, { commitMessage }),
    paths: problem ? [] : value?.paths,
  };
}
