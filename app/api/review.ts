import { withComment } from '#shared/changes.ts';
import type { Chat } from '../chat/chat.ts';
import { requireIdle } from '../chat/flow-actions.ts';
import { projectRepository } from '../chat/lifecycle.ts';
import { commitPaths } from '../git/commit.ts';
import { readFileDiff } from '../git/diffs.ts';
import { initRepository } from '../git/repository.ts';
import { changeSetOf, reviewOf, workingRepository } from '../review/change-sets.ts';
import { leaveWorktree, mergeChat, worktreesOf, worktreeView } from '../review/chat-worktree.ts';
import { sendComments } from '../review/comments.ts';
import { draftCommit } from '../review/commit-draft.ts';
import { setUndone } from '../review/undo-turn.ts';
import type { Services } from '../services.ts';
import { api } from './implement.ts';
import type { Handlers } from './router.ts';

export function reviewHandlers(services: Services): Handlers<'review'> {
  const { chats, workspaces } = services;
  const chatOf = ({ chatId }: { chatId: string }): Chat => chats.get(chatId);

  function whileIdle<Result>(input: { chatId: string }, action: (chat: Chat) => Promise<Result>): Promise<Result> {
    const chat = chatOf(input);
    const result = workspaces.inTurn(chat.project.id, () => {
      requireIdle(services, chat);
      return action(chat);
    });
    // The core must not close between the files being written and the record of it.
    services.background(result.catch(() => undefined));
    return result;
  }

  return {
    review: {
      get: api.review.get.handler(({ input }) => reviewOf(services, chatOf(input))),
      initRepository: api.review.initRepository.handler(({ input }) =>
        whileIdle(input, async (chat) => {
          if ((await reviewOf(services, chat)).git !== 'ready') await initRepository(chat.project.folder, services.env);
        }),
      ),
      changes: api.review.changes.handler(({ input }) => changeSetOf(services, chatOf(input), input.scope)),
      diff: api.review.diff.handler(async ({ input }) =>
        readFileDiff(await projectRepository(services, chatOf(input).project), input.from, input.to, input),
      ),
      comments: api.review.comments.handler(({ input }) => chatOf(input).state.comments ?? []),
      comment: api.review.comment.handler(({ input: { chatId, ...comment } }) => {
        const chat = chats.get(chatId);
        chat.update({ comments: withComment(chat.state.comments ?? [], comment) });
      }),
      sendComments: api.review.sendComments.handler(({ input }) =>
        sendComments(services, chatOf(input), input.role, input.language),
      ),
      setUndone: api.review.setUndone.handler(({ input }) =>
        whileIdle(input, (chat) => setUndone(services, chat, input)),
      ),
      draftCommit: api.review.draftCommit.handler(({ input }) => draftCommit(services, chatOf(input))),
      commit: api.review.commit.handler(({ input }) =>
        whileIdle(input, async (chat) => ({
          commit: await commitPaths(await workingRepository(services, chat), input),
        })),
      ),
      worktrees: api.review.worktrees.handler(({ input }) => worktreesOf(services, input.projectId)),
      worktree: api.review.worktree.handler(({ input }) => worktreeView(services, chatOf(input))),
      merge: api.review.merge.handler(({ input }) =>
        whileIdle(input, (chat) => mergeChat(services, chat, input.message)),
      ),
      removeWorktree: api.review.removeWorktree.handler(({ input }) =>
        whileIdle(input, (chat) => leaveWorktree(services, chat, input)),
      ),
    },
  };
}
