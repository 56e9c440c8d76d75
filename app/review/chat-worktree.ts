import { CLAUDE, CODEX } from '#shared/agents.ts';
import type { MergeResult, WorktreeView } from '#shared/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Chat } from '../chat/chat.ts';
import { requireIdle } from '../chat/flow-actions.ts';
import { projectRepository } from '../chat/lifecycle.ts';
import { mergeWorktree } from '../git/merge.ts';
import { removeWorktree, worktreeState, type Worktree } from '../git/worktrees.ts';
import type { Services } from '../services.ts';
import { tellAgents } from './agent-notes.ts';

export function worktreesOf({ database }: Services, projectId: string): { chatId: string; branch: string }[] {
  return database.all(
    `SELECT id AS chatId, state ->> '$.worktree.branch' AS branch FROM chats
     WHERE project_id = ? AND parent_id IS NULL AND branch IS NOT NULL`,
    projectId,
  );
}

export async function worktreeView(services: Services, chat: Chat): Promise<WorktreeView> {
  const worktree = worktreeOf(chat);
  const { uncommitted, unmergedCommits } = await worktreeState(
    await projectRepository(services, chat.project),
    worktree,
  );
  const { branch, base, folder } = worktree;
  return { branch, base, folder, hasUncommitted: uncommitted.length > 0, unmergedCommits };
}

export async function mergeChat(services: Services, chat: Chat, message: string): Promise<MergeResult> {
  const result = await mergeWorktree(await projectRepository(services, chat.project), worktreeOf(chat), { message });
  services.workspaces.forgetFiles();
  return result;
}

/** Without `discard`, refuses while the worktree holds work. The chat and its «Aparte» go on in the project's folder. */
export async function leaveWorktree(services: Services, chat: Chat, { discard }: { discard: boolean }): Promise<void> {
  const { chats, sessions } = services;
  const worktree = worktreeOf(chat);
  const movers = [chat, chats.asideOf(chat)].filter((each) => each !== undefined);
  for (const each of movers) {
    requireIdle(services, each);
    await chats.lock.acquire(each.id, false);
    await sessions.close(each.id);
  }
  await removeWorktree(await projectRepository(services, chat.project), worktree, { discard });
  for (const each of movers) {
    // These two tie a conversation to its folder, so their next turn starts from the handoff packet.
    const portable = Object.entries(each.state.conversations).filter(
      ([, { agent }]) => agent !== CLAUDE && agent !== CODEX,
    );
    each.update({ worktree: undefined, conversations: Object.fromEntries(portable) });
  }
  const how = discard ? ', and the user discarded its unmerged work' : '';
  tellAgents(chat, `The worktree in ${worktree.folder} is gone${how}. The work goes on in ${chat.project.folder}.`);
}

function worktreeOf({ state, isAside }: Chat): Worktree {
  if (!state.worktree || isAside) throw new NoticeError({ code: 'gitNoWorktree' });
  return state.worktree;
}
