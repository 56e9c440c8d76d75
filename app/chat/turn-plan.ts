import { agentName } from '#shared/agents.ts';
import { parseSlash } from '#shared/commands.ts';
import { NoticeError, type Notice } from '#shared/notices/notice.ts';
import type { Route } from '#shared/routing/route.ts';
import type { Role } from '#shared/teams.ts';
import type { Attachment } from '#shared/transcript.ts';
import type { ModelSelection } from '../agents/agent.ts';
import type { SessionRequest } from '../agents/session-pool.ts';
import { findSkill } from '../agents/skill-cache.ts';
import { isFolder } from '../projects/project.ts';
import type { Services } from '../services.ts';
import { addressedRole, conversationKey, requireRoutable, routeOf, selectionOf, settledRoute } from './chat-routes.ts';
import type { Chat } from './chat.ts';

/** Something for a role to do. */
export interface Task {
  /** Absent is whoever the chat is addressing. */
  role?: string;
  text: string;
  attachments: Attachment[];
  /** `message` is the user's and shows. `resent` was shown when it first failed. The rest are Relevo's and never show. */
  origin: 'message' | 'resent' | 'kickoff' | 'resumption';
  /** Comments on lines of a diff, which ask the role for rework. */
  isReview?: boolean;
}

/** All that a turn needs, gathered before anything is stored or sent, so that a refusal costs the user nothing. */
export interface TurnPlan {
  task: Task;
  role: Role;
  route: Route;
  selection: ModelSelection;
  session: SessionRequest;
  /** The role's skills that its agent has. */
  skills: string[];
  skillWarning?: Notice;
  invoked?: { skill: string; argument: string };
}

export async function planTurn(services: Services, chat: Chat, task: Task): Promise<TurnPlan> {
  requireRoutable(services, chat.project, chat.state);
  const { cwd } = chat.workspace;
  if (!isFolder(cwd)) throw new NoticeError({ code: 'folderMissing', folder: cwd });
  const role = addressedRole(chat, task.role);
  // The agent starts on what was last known of it while it is inspected. If that turns out stale, it starts again.
  if (services.agents.needsInspection(routeOf(services, chat, role).agent))
    services.background(startEarly(services, chat, role));
  const route = await settledRoute(services, chat, role);
  const selection = selectionOf(services, route);

  const slash = task.origin === 'message' || task.origin === 'resent' ? parseSlash(task.text) : undefined;
  const { installed, warning } = await skillsOf(services, chat, role, route);
  const offered = slash ? await services.skills.list(route.agent, chat.workspace, [slash.name]).catch(() => []) : [];
  const skill = slash && findSkill(offered, slash.name);
  return {
    task,
    role,
    route,
    selection,
    session: await sessionFor(services, chat, role, route),
    skills: installed,
    skillWarning: warning,
    invoked: skill && { skill: skill.name, argument: slash.argument },
  };
}

export async function skillsOf(
  services: Services,
  chat: Chat,
  role: Role,
  { agent }: Route,
  look: 'again-if-missing' | 'once' = 'once',
): Promise<{ installed: string[]; warning?: Notice }> {
  if (role.skills.length === 0) return { installed: [] };
  const offered = await services.skills.list(agent, chat.workspace, look === 'once' ? [] : role.skills).catch(() => []);
  const installed = role.skills.flatMap((name) => findSkill(offered, name)?.name ?? []);
  if (installed.length === role.skills.length) return { installed };
  return { installed, warning: { code: 'skillsMissing', role: role.name, agent: agentName(agent) } };
}

/** Starts a role's agent ahead of its turn. If that cannot be done, the turn will say why. */
export async function warmRole(services: Services, chat: Chat, role: Role): Promise<void> {
  if (chat.project.folderMissing || chat.project.config.blocker) return;
  const route = await settledRoute(services, chat, role);
  await Promise.all([startEarly(services, chat, role), skillsOf(services, chat, role, route)]);
}

async function startEarly(services: Services, chat: Chat, role: Role): Promise<void> {
  try {
    await services.chats.lock.acquire(chat.id, false);
    const session = await sessionFor(services, chat, role, routeOf(services, chat, role));
    if (!services.closing.aborted && !chat.removed)
      await services.sessions.warm(session, chat.isAside || role.writes !== 'all');
  } catch (error) {
    if (!(error instanceof NoticeError)) throw error;
  }
}

export async function sessionFor(services: Services, chat: Chat, role: Role, route: Route): Promise<SessionRequest> {
  const selection = selectionOf(services, route);
  const agent = await services.agents.agent(route.agent);
  services.database.catchUp();
  const key = conversationKey(chat, role, route.agent);
  const status = services.agents.status(route.agent);
  return {
    chatId: chat.id,
    key,
    agent,
    options: { ...chat.workspace, status, selection, resume: chat.state.conversations[key]?.resume },
  };
}
