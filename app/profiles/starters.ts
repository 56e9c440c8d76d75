import { isProvider, type AgentStatus } from '#shared/agents.ts';
import type { ProfileRoute, ProfileView } from '#shared/profiles.ts';
import { defaultModel } from '#shared/routing/models.ts';
import { isDemanding } from '#shared/teams.ts';
import { libraryWith } from '../teams/library.ts';

/**
 * Three profiles from the models of the first agent that can answer. Lists run from the strongest model to the
 * weakest, so each profile is a pair of places in the list, counted from the agent's default.
 */
export function starterProfiles(agents: readonly AgentStatus[]): ProfileView[] {
  const agent = agents.find(({ state, models }) => state === 'ready' && models.some((model) => !model.unavailable));
  if (!agent) return [];
  // A provider lists its models in no order of strength or price, so only the effort varies there.
  const models = agent.models.filter((model) =>
    isProvider(agent.id) ? model === defaultModel(agent.models) : !model.unavailable,
  );
  const usual = models.findIndex((model) => model === defaultModel(models));
  const route = (place: number, effort: string | undefined): ProfileRoute => {
    const model = models[Math.max(0, Math.min(place, models.length - 1))];
    return { agent: agent.id, model: model?.id, ...(effort && model?.efforts.includes(effort) && { effort }) };
  };
  const starters = [
    { starter: 'economical', demanding: route(usual, 'low'), other: route(usual + 1, 'low') },
    { starter: 'balanced', demanding: route(usual - 1, 'medium'), other: route(usual, 'medium') },
    { starter: 'best', demanding: route(0, 'high'), other: route(usual - 1, 'high') },
  ] as const;
  const { roles } = libraryWith();
  return starters.map(({ starter, demanding, other }) => ({
    name: starter,
    starter,
    orchestrator: other,
    roles: Object.fromEntries(roles.map((role) => [role.id, isDemanding(role) ? demanding : other])),
    problems: [],
  }));
}
