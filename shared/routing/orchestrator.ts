import type { ProfileRoute } from '../profiles.ts';
import { own, type RoutingInputs } from './route.ts';

type TopBar = RoutingInputs['chat'];

/** A chat's agent and top bar once a profile's orchestrator has moved them. */
export function withOrchestrator({ agent, topBar }: TopBar, route: ProfileRoute | undefined): TopBar {
  if (!route) return { agent, topBar };
  const moved = route.agent ?? agent;
  return {
    agent: moved,
    topBar: { ...topBar, [moved]: { model: route.model ?? own(topBar, moved)?.model, effort: route.effort } },
  };
}
