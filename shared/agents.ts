import type { Notice } from './notices/notice.ts';

/** `claude`, `codex` or the name of a provider. */
export type AgentId = string;

export const CLAUDE: AgentId = 'claude';
export const CODEX: AgentId = 'codex';

/** The effort that leaves the level to the model. */
export const AUTO = 'auto';

export function agentName(agent: AgentId): string {
  if (agent === CLAUDE) return 'Claude Code';
  return agent === CODEX ? 'Codex' : agent;
}

export function isProvider(agent: AgentId): boolean {
  return agent !== CLAUDE && agent !== CODEX;
}

/** The agent that a person means by a name, in whatever letter case. A name that matches none stays as it is. */
export function agentNamed(name: string, agents: readonly { id: AgentId }[]): AgentId {
  const wanted = name.trim().toLowerCase();
  return agents.find(({ id }) => id.toLowerCase() === wanted || agentName(id).toLowerCase() === wanted)?.id ?? name;
}

/** A fact about a model and how we know it. It is never guessed from the model's name. */
export type Capability<Value> = { source: 'detected' | 'configured'; value: Value } | { source: 'unknown' };

export interface ModelCapabilities {
  tools: Capability<boolean>;
  vision: Capability<boolean>;
  thinking: Capability<boolean>;
  efforts: Capability<string[]>;
  /** The window that the server has active, in tokens. */
  window: Capability<number>;
  /** What the architecture could hold. Shown, never used. */
  maximumWindow: Capability<number>;
}

export interface ModelInfo {
  /** What a route stores. On Claude Code it is the alias (`opus`), so that a route outlives a model's version. */
  id: string;
  /** As notices name it: `Opus`. */
  name: string;
  /** The id that goes on the wire, where it differs from `id`. */
  resolvedId?: string;
  /** The levels that may be offered and sent, lowest first, without `auto`. */
  efforts: string[];
  defaultEffort?: string;
  /** The app's default for this agent. */
  isDefault?: boolean;
  /** Outside the user's plan, or refused since the app started. */
  unavailable?: boolean;
  capabilities: ModelCapabilities;
}

export interface ContextWindow {
  tokens: number;
  /** `limit`: the user chose it. `fallback`: nobody announced one. */
  source: 'announced' | 'limit' | 'fallback';
  announced?: number;
  limit?: number;
  /** What is kept free of conversation, where Relevo manages the window itself. */
  reserved?: { output: number; tools: number; margin: number };
}

/** Who pays for the agent's requests. */
export type Billing =
  | { kind: 'subscription'; plan?: string }
  | { kind: 'api-key'; source?: string; replacesSubscription?: boolean }
  /** Bedrock, Vertex, a gateway or a provider of the user's own. */
  | { kind: 'third-party'; name: string };

/** One of a plan's usage limits. */
export interface UsageWindow {
  id: string;
  minutes?: number;
  /** From 0 to 1. */
  used?: number;
  /** Milliseconds since the epoch. */
  resetsAt?: number;
}

export type AgentState = 'checking' | 'missing' | 'outdated' | 'signed-out' | 'unreachable' | 'unlicensed' | 'ready';

export interface AgentStatus {
  id: AgentId;
  state: AgentState;
  version?: string;
  /** The program's path, or the provider's URL. */
  location?: string;
  billing?: Billing;
  /** Strongest first: an unavailable model's alternative is its neighbour in this list. */
  models: ModelInfo[];
  /** The agent could not give the account's list, so `models` is not to be trusted over an earlier one. */
  modelsStale?: boolean;
  /** The agent is set to a provider of the user's own. No turn runs on it until `choice` is made. */
  ownProvider?: { name: string; choice?: 'own' | 'default' };
  usageWindows?: UsageWindow[];
  /** What to know or do, shown wherever the agent is described. */
  notices: Notice[];
}

export interface Skill {
  name: string;
  description: string;
}

export interface TokenUsage {
  /** Input that was neither read from the cache nor written to it. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The agent's own figure in US dollars. Absent when it gives none. */
  cost?: number;
}
