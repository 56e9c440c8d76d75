import { contextWindow } from '#shared/context-window.ts';
import { findModel } from '#shared/routing/models.ts';
import { resolveRoute, type Route } from '#shared/routing/route.ts';
import { sameModelReviews } from '#shared/routing/same-model.ts';
import type { Role } from '#shared/teams.ts';
import type { ChatView } from '#shared/views.ts';
import { contextLimitOf } from '../agents/agent-sources.ts';
import type { Services } from '../services.ts';
import { spentIn } from '../usage/turn-records.ts';
import { addressedRole, conversationKey, profileInForce, routeOf, routingInputs } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { summaryOf } from './chats.ts';
import { promptOf } from './prompt.ts';

export function viewOf(services: Services, chat: Chat): ChatView {
  const { row, state, flow, project, run } = chat;
  const { roles, team, rows } = project.config;
  const inputs = routingInputs(services, project, state);
  const routes = roles.map((role) => (chat.isAside ? routeOf(services, chat, role) : resolveRoute(role, inputs)));
  const bareRows = Object.fromEntries(Object.entries(rows).map(([id, { agent }]) => [id, { agent, choices: {} }]));
  const activeRole = addressedRole(chat, run?.route?.role);
  const active = run?.route ?? routeOf(services, chat, activeRole);
  const profile = profileInForce(services, project, state);
  const runningElsewhere = !run && row.running === 1;
  return {
    ...summaryOf(row),
    aside: row.parentId ? { parentId: row.parentId, role: state.talkTo } : undefined,
    agent: state.agent,
    topBar: state.topBar,
    mode: state.mode,
    unattended: state.unattended,
    budget: state.budget,
    talkTo: state.talkTo,
    profile: profile && { name: profile.profile.name, source: profile.source },
    routes,
    inheritedRoutes: roles.map((role, index) =>
      resolveRoute(role, { ...inputs, rows: bareRows }, routes[index]?.assignedAgent),
    ),
    answeredBy: state.answeredBy,
    sameModelReviews: sameModelReviews(team, roles, routes, inputs.agents),
    active,
    flow: { ...flow, goal: flow.goal ?? state.opening?.slice(0, 2000) },
    prompt: run || runningElsewhere ? undefined : promptOf(services, chat),
    running: run && { startedAt: run.startedAt, activity: run.activity },
    queue: state.queue,
    context: contextOf(services, chat, activeRole, active),
    totalTokens: spentIn(services.database, chat.id).tokens,
    sprintTokens: spentIn(services.database, chat.id, flow.sprint).tokens,
    resumeAt: row.resumeAt ?? undefined,
    worktree: state.worktree && { folder: state.worktree.folder, branch: state.worktree.branch },
    runningElsewhere,
  };
}

/** The window that the agent last reported for this model, else the one that it announces. */
export function contextOf(services: Services, chat: Chat, role: Role, route: Route): ChatView['context'] {
  const reported = chat.state.conversations[conversationKey(chat, role, route.agent)]?.context;
  const model = findModel(services.agents.status(route.agent).models, route.model ?? '');
  const announced = model?.capabilities.window.source === 'unknown' ? undefined : model?.capabilities.window.value;
  const provider = services.providers.list().find(({ name }) => name === route.agent);
  const limits = provider
    ? [provider.contextWindow, contextLimitOf(services.host)].filter((limit) => limit !== undefined)
    : [];
  const limit = limits.length > 0 ? Math.min(...limits) : undefined;
  const expected = (announced ?? provider) ? contextWindow({ announced, limit }) : undefined;
  const stillHolds =
    reported?.model === model?.name &&
    reported?.window.limit === limit &&
    (!provider || !announced || reported?.window.announced === announced);
  return { used: reported?.used, window: (stillHolds ? reported?.window : undefined) ?? expected };
}
