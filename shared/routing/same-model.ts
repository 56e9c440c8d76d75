import type { AgentStatus } from '../agents.ts';
import type { Role, Team } from '../teams.ts';
import type { ChatView } from '../views.ts';
import { defaultModel } from './models.ts';
import type { Route } from './route.ts';

/** A model shares its own blind spots, so a reviewer should run on another than the role that it checks. */
export function sameModelReviews(
  team: Team,
  roles: readonly Role[],
  routes: readonly Route[],
  agents: readonly AgentStatus[],
): ChatView['sameModelReviews'] {
  return team.steps.flatMap(({ role, reworkTo }) => {
    const reviewer = routes.find((route) => route.role === role);
    const author = routes.find((route) => route.role === reworkTo);
    if (roles.find(({ id }) => id === role)?.focus !== 'review' || !reviewer?.model || !author) return [];
    if (reviewer.agent !== author.agent || reviewer.model !== author.model) return [];
    return [{ role, checks: author.role, alternative: otherModel(reviewer, agents) }];
  });
}

/** On the same agent, and stronger if there is one: saving on the review is the wrong economy. Else another agent's. */
function otherModel(
  { agent, model }: Route,
  agents: readonly AgentStatus[],
): ChatView['sameModelReviews'][number]['alternative'] {
  const usable = (status: AgentStatus | undefined): AgentStatus['models'] =>
    status?.models.filter(({ unavailable }) => !unavailable) ?? [];
  const siblings = usable(agents.find(({ id }) => id === agent));
  const place = siblings.findIndex(({ id }) => id === model);
  const sibling = siblings[place - 1] ?? siblings[place + 1];
  if (sibling) return { agent, id: sibling.id, name: sibling.name };
  const other = agents.find(({ id, state }) => id !== agent && state === 'ready');
  const fallback = defaultModel(usable(other));
  return other && fallback && { agent: other.id, id: fallback.id, name: fallback.name };
}
