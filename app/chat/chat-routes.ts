import { agentName, isProvider, type AgentId } from '#shared/agents.ts';
import { currentStep } from '#shared/flow.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Profile, ProfileSource } from '#shared/profiles.ts';
import { findModel } from '#shared/routing/models.ts';
import { resolveRoute, type Route, type RoutingInputs } from '#shared/routing/route.ts';
import type { Role } from '#shared/teams.ts';
import type { ModelSelection } from '../agents/agent.ts';
import type { Project } from '../projects/project.ts';
import type { Services } from '../services.ts';
import type { ChatState } from './chat-state.ts';
import type { Chat } from './chat.ts';

/** Who answers in an «Aparte» that talks to a model. No file can have this id. */
export const ASIDE_ROLE: Role = {
  id: '(aside)',
  name: 'Aparte',
  description: '',
  focus: 'research',
  skills: [],
  writes: 'none',
  commands: false,
  context: 'shared',
  instructions: '',
};

export function profileInForce(
  { profiles }: Services,
  project: Project,
  { profile }: Pick<ChatState, 'profile'>,
): { profile: Profile; source: ProfileSource } | undefined {
  if (profile === null) return undefined;
  if (profile) return { profile, source: 'chat' };
  if (project.config.pin) return { profile: project.config.pin, source: 'pin' };
  const { active } = profiles;
  return active && { profile: active, source: 'global' };
}

/** Throws while a file that decides who answers cannot be read. Defaults could send the code to another company. */
export function requireRoutable({ profiles }: Services, project: Project, state: Pick<ChatState, 'profile'>): void {
  project.requireUsable();
  const followsActive = state.profile === undefined && !project.config.pin;
  if (followsActive && profiles.file.problem) throw new NoticeError(profiles.file.problem);
}

export function routingInputs(services: Services, project: Project, state: ChatState): RoutingInputs {
  const profile = profileInForce(services, project, state)?.profile;
  // Without the licensed feature, a profile cannot move a role to another agent either.
  const allowed = Object.entries(profile?.roles ?? {}).filter(
    ([, { agent = state.agent }]) => services.licence.roleModels || agent === state.agent,
  );
  return {
    agents: services.agents.list(),
    rows: project.config.rows,
    profile: profile && { ...profile, roles: Object.fromEntries(allowed) },
    chat: state,
  };
}

/** In «Aparte», a role has the model that it would have in the main chat, on the aside's own agent. */
export function routeOf(services: Services, chat: Chat, role: Role): Route {
  const { parentId } = chat.row;
  const routedBy = parentId && role !== ASIDE_ROLE ? services.chats.get(parentId) : chat;
  return resolveRoute(
    role,
    routingInputs(services, chat.project, routedBy.state),
    parentId ? chat.state.agent : undefined,
  );
}

export function roleById(chat: Chat, id: string | undefined): Role | undefined {
  return chat.project.config.roles.find((role) => role.id === id);
}

export function stepRole(chat: Chat, step: number = chat.flow.step): Role {
  const { role: id } = currentStep({ ...chat.flow, step }, chat.project.config.team);
  const role = roleById(chat, id);
  if (!role) throw new RangeError(`The team has no role "${id}"`);
  return role;
}

/** Who the next message goes to. */
export function addressedRole(chat: Chat, id: string | undefined = chat.state.talkTo): Role {
  return roleById(chat, id) ?? (chat.isAside ? ASIDE_ROLE : stepRole(chat));
}

/** A fresh role gets a conversation of its own for each round, which has not seen the work that it judges. */
export function conversationKey(chat: Chat, role: Role, agent: AgentId): string {
  const { sprint, reworks, moves = 0 } = chat.flow;
  return role.context === 'fresh' && !chat.isAside ? `${agent}/${role.id}/${sprint}.${reworks + moves}` : agent;
}

/** The route, after looking again at every agent that it may involve. */
export async function settledRoute(services: Services, chat: Chat, role: Role): Promise<Route> {
  const { agents } = services;
  const { assignedAgent } = routeOf(services, chat, role);
  await agents.inspect('to-run', [assignedAgent]);
  const { agent } = routeOf(services, chat, role);
  if (agent !== assignedAgent) await agents.inspect('to-run', [agent]);
  return routeOf(services, chat, role);
}

/** Throws unless the agent can run this model now. */
export function selectionOf(
  { agents, providers }: Services,
  route: { agent: AgentId; model?: string; effort: string },
): ModelSelection {
  const { state, models, ownProvider, notices } = agents.status(route.agent);
  const agent = agentName(route.agent);
  if (!agents.ids.includes(route.agent))
    throw new NoticeError(providers.file.problem ?? { code: 'providerAbsent', name: agent });
  if (ownProvider && !ownProvider.choice)
    throw new NoticeError({ code: 'ownProviderUndecided', agent, provider: ownProvider.name });
  if ((state === 'unreachable' || (state === 'signed-out' && isProvider(route.agent))) && notices[0])
    throw new NoticeError(notices[0]);
  if (state !== 'ready')
    throw new NoticeError({ code: 'agentUnusable', agent, state: state === 'checking' ? 'unreachable' : state });
  const model = findModel(models, route.model ?? '');
  if (!model) throw new NoticeError({ code: 'noModels', agent });
  if (model.unavailable) throw new NoticeError({ code: 'modelUnavailable', model: model.name });
  return { model, effort: route.effort };
}
