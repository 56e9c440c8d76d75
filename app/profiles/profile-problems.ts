import { AUTO, agentName, type AgentStatus } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { routeText, type Profile, type ProfileRoute } from '#shared/profiles.ts';
import { findModel } from '#shared/routing/models.ts';
import { ORCHESTRATOR } from './profile-format.ts';

/** Why this installation cannot run a route as it is written. A model outside the plan runs, as its alternative. */
export function routeProblem(entry: string, route: ProfileRoute, agents: readonly AgentStatus[]): Notice | undefined {
  const text = routeText(route);
  if (!text || !route.agent || !route.model) return undefined;
  const status = agents.find(({ id }) => id === route.agent);
  const agent = agentName(route.agent);
  if (!status) return { code: 'routeProviderUnknown', entry, provider: route.agent };
  if (status.state === 'checking') return undefined;
  if (status.models.length === 0) return { code: 'routeAgentAbsent', entry, route: text, agent };
  const model = findModel(status.models, route.model);
  if (!model) return { code: 'routeModelAbsent', entry, route: text, agent, known: status.models.map(({ id }) => id) };
  const { effort } = route;
  const known = [AUTO, ...model.efforts];
  if (!effort || known.some((level) => level.toLowerCase() === effort.toLowerCase())) return undefined;
  return { code: 'routeEffortAbsent', entry, effort, model: model.name, known };
}

export function profileProblems({ orchestrator, roles }: Profile, agents: readonly AgentStatus[]): Notice[] {
  const routes = Object.entries({ ...(orchestrator && { [ORCHESTRATOR]: orchestrator }), ...roles });
  return routes.flatMap(([entry, route]) => routeProblem(entry, route, agents) ?? []);
}
