import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isProvider } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { forgetLocalSession } from '../agents/local/history.ts';
import type { Repository } from '../git/repository.ts';
import { dropSnapshots } from '../git/snapshot-refs.ts';
import { createWorktree, ignoredInProject, removeWorktree } from '../git/worktrees.ts';
import type { Project } from '../projects/project.ts';
import type { Services } from '../services.ts';
import { attachmentsFolder } from './attachments.ts';
import { newChatState } from './chat-state.ts';
import type { Chat } from './chat.ts';
import { stopRun } from './run.ts';

const NAMED_PATHS = 6;

export async function createChat(
  services: Services,
  project: Project,
  { worktree, reuse }: { worktree?: boolean; reuse?: boolean },
): Promise<Chat> {
  const { chats, home } = services;
  project.refresh();
  const state = newChatState(services, project);
  if (worktree) {
    const id = randomUUID();
    const place = { folder: join(home, 'worktrees', id.slice(0, 8)), branch: `relevo/${id.slice(0, 8)}` };
    const repository = await projectRepository(services, project);
    const lacking = (await ignoredInProject(repository)).toSorted((a, b) => a.split('/').length - b.split('/').length);
    const chat = chats.insert(project, { ...state, worktree: await createWorktree(repository, place) }, { id });
    const paths = lacking.slice(0, NAMED_PATHS).join(', ') + (lacking.length > NAMED_PATHS ? '…' : '');
    if (paths) chat.transcript.notice({ code: 'gitWorktreeLacksIgnored', paths }, 'warning');
    return chat;
  }
  const untitled = reuse ? chats.of(project.id).filter(({ title, archived }) => !title && !archived) : [];
  const empty = untitled
    .map(({ id }) => chats.get(id))
    .find((chat) => !chat.run && !chat.state.worktree && chat.transcript.isEmpty());
  if (!empty) return chats.insert(project, state);
  empty.update({ ...state, profile: undefined, talkTo: undefined, budget: undefined });
  empty.setRow({ updatedAt: Date.now() });
  return empty;
}

export async function openAside(services: Services, parent: Chat, restart: boolean): Promise<Chat> {
  const existing = services.chats.asideOf(parent);
  if (existing && !restart) return existing;
  if (existing) await removeChat(services, existing);
  const { agent, topBar } = (existing ?? parent).state;
  const state = {
    ...newChatState(services, parent.project),
    agent,
    topBar,
    talkTo: existing?.state.talkTo,
    worktree: parent.state.worktree,
  };
  return services.chats.insert(parent.project, state, { parent });
}

/** Refuses while the chat's worktree holds work that is not merged. */
export async function removeChat(services: Services, chat: Chat): Promise<void> {
  const { chats, sessions, home, workspaces } = services;
  const { project } = chat;
  await stopRun(chat);
  await chats.lock.acquire(chat.id, false);
  const aside = chats.asideOf(chat);
  if (aside) await stopRun(aside);
  await Promise.all([chat, aside].flatMap((each) => (each ? sessions.close(each.id) : [])));
  const { worktree, conversations } = chat.state;
  if (worktree && !chat.isAside && !project.folderMissing)
    await removeWorktree(await projectRepository(services, project), worktree);
  if (aside) await removeChat(services, aside);
  chats.remove(chat);

  const localHistories = Object.values(conversations).filter(({ agent }) => isProvider(agent));
  await Promise.all(localHistories.flatMap(({ resume }) => (resume ? forgetLocalSession(home, resume) : [])));
  await rm(attachmentsFolder(home, chat.id), { recursive: true, force: true });
  if (chat.isAside || !chat.state.last) return;
  const repository = await workspaces
    .repository({ cwd: project.folder, trusted: project.state.trusted })
    .catch(() => undefined);
  if (typeof repository === 'object') await dropSnapshots(repository, chat.id);
}

export async function removeProject(services: Services, project: Project): Promise<void> {
  // Those with a worktree go first: they are the ones that can refuse, and then the rest are still there.
  const all = services.chats.of(project.id).map(({ id }) => services.chats.get(id));
  for (const chat of all.toSorted((a, b) => Number(!a.state.worktree) - Number(!b.state.worktree)))
    await removeChat(services, chat);
  services.projects.remove(project);
}

export async function projectRepository({ workspaces }: Services, project: Project): Promise<Repository> {
  const repository = await workspaces.repository({ cwd: project.folder, trusted: project.state.trusted });
  if (typeof repository === 'string') throw new NoticeError({ code: 'repositoryNeeded' });
  return repository;
}
