import { CLAUDE, CODEX, type AgentId } from './agents.ts';
import type { Notice } from './notices/notice.ts';

/** Agent and model come together, or neither does and the route sets only an effort. */
export interface ProfileRoute {
  agent?: AgentId;
  model?: string;
  effort?: string;
}

export interface Profile {
  name: string;
  /** For the chat's top bar. */
  orchestrator?: ProfileRoute;
  roles: Record<string, ProfileRoute>;
}

export interface ProfileView extends Profile {
  /** A starting profile, built from the models that the user has. It can be duplicated, but not changed. */
  starter?: 'economical' | 'balanced' | 'best';
  /** Routes that this installation cannot run, each with its fix. */
  problems: Notice[];
}

/** Why a profile routes a chat's roles: it is bound to the chat, pinned by the repository, or globally active. */
export type ProfileSource = 'chat' | 'pin' | 'global';

export const ROUTE_PREFIXES: ReadonlyMap<AgentId, string> = new Map([
  [CLAUDE, 'anthropic'],
  [CODEX, 'openai-codex'],
]);

/** `provider/model`, as files and messages spell a route. */
export function routeText({ agent, model }: ProfileRoute): string | undefined {
  return agent && model ? `${ROUTE_PREFIXES.get(agent) ?? agent}/${model}` : undefined;
}
