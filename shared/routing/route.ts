import {
  AUTO,
  CLAUDE,
  agentName,
  agentNamed,
  isProvider,
  type AgentId,
  type AgentStatus,
  type ModelInfo,
} from '../agents.ts';
import type { Notice } from '../notices/notice.ts';
import type { Profile } from '../profiles.ts';
import type { Role } from '../teams.ts';
import { alternativeTo, defaultModel, findModel } from './models.ts';

/** A model and an effort for one agent. What is absent is inherited. */
export interface Choice {
  model?: string;
  effort?: string;
}

/** A role's row in the table. It keeps a choice per agent, so that trying another agent loses nothing. */
export interface Row {
  /** Absent is «Proyecto». */
  agent?: AgentId;
  choices: Record<AgentId, Choice>;
}

export type Rows = Record<string, Row>;

export type Layer = 'row' | 'profile' | 'team' | 'chat' | 'default';

export interface Route {
  role: string;
  agent: AgentId;
  /** The agent that the role was given. It differs from `agent` when that one cannot answer. */
  assignedAgent: AgentId;
  /** Absent only when the agent lists no model and none was chosen. */
  model?: string;
  modelName?: string;
  resolvedModel?: string;
  effort: string;
  layers: { agent: Layer; model: Layer; effort: Layer };
  /** Every substitution, for the chat and for the role's row. */
  notices: Notice[];
}

export interface RoutingInputs {
  agents: readonly AgentStatus[];
  rows: Rows;
  profile?: Profile;
  chat: { agent: AgentId; topBar: Record<AgentId, Choice> };
}

export type RoutedRole = Pick<Role, 'id' | 'name' | 'model'>;

/**
 * What a role's next turn runs on. The table, the top bar, the CLI and the turn itself all ask here.
 *
 * @param forcedAgent «Aparte» has its own agent, and takes only the role's model for it.
 */
export function resolveRoute(role: RoutedRole, inputs: RoutingInputs, forcedAgent?: AgentId): Route {
  const notices: Notice[] = [];
  const [assignedAgent, assignedBy] = forcedAgent ? [forcedAgent, 'chat' as const] : assignAgent(role, inputs);
  const standIn = forcedAgent ? undefined : standInNotice(role, assignedAgent, inputs);
  if (standIn) notices.push(standIn);
  const agent = standIn ? inputs.chat.agent : assignedAgent;

  const status = inputs.agents.find(({ id }) => id === agent);
  if (!status) notices.push({ code: 'providerAbsent', name: agent });
  const models = status?.models ?? [];
  const choices = choicesFor(role, agent, inputs);
  const [modelLayer, chosen] = choices.find(([, choice]) => choice?.model) ?? ['default'];
  const model = usableModel(role, agent, chosen?.model, models, notices);

  // A layer that sets only an effort speaks for whichever model comes from below it.
  const [effortLayer, asked] = choices
    .slice(0, chosen ? choices.findIndex(([layer]) => layer === modelLayer) + 1 : undefined)
    .find(([, choice]) => choice?.effort) ?? ['default'];
  const wanted = asked?.effort ?? AUTO;
  const level = model?.efforts.find((announced) => announced.toLowerCase() === wanted.toLowerCase());
  if (model && !level && wanted !== AUTO) {
    notices.push({ code: 'effortNotOffered', effort: wanted, model: model.name, role: role.name });
  }

  return {
    role: role.id,
    agent,
    assignedAgent,
    model: model?.id ?? chosen?.model,
    modelName: model?.name ?? chosen?.model,
    resolvedModel: model?.resolvedId ?? model?.id,
    effort: level ?? AUTO,
    layers: {
      agent: standIn ? 'chat' : assignedBy,
      model: modelLayer,
      effort: level || wanted === AUTO ? effortLayer : 'default',
    },
    notices,
  };
}

function assignAgent(role: RoutedRole, { rows, profile, chat, agents }: RoutingInputs): [AgentId, Layer] {
  const byRow = own(rows, role.id)?.agent;
  if (byRow) return [agentNamed(byRow, agents), 'row'];
  const byProfile = own(profile?.roles, role.id)?.agent;
  return byProfile ? [agentNamed(byProfile, agents), 'profile'] : [chat.agent, 'chat'];
}

/**
 * A provider never gets a stand-in: its user chose where the code goes, and a server that is restarting, renamed or
 * without its key must not send it to another company. That turn is refused, saying why.
 */
function standInNotice(role: RoutedRole, agent: AgentId, { agents, chat }: RoutingInputs): Notice | undefined {
  const state = agents.find((status) => status.id === agent)?.state ?? 'missing';
  if (agent === chat.agent || isProvider(agent)) return undefined;
  if (state === 'ready' || state === 'checking' || state === 'unreachable') return undefined;
  return { code: 'agentStandsIn', state, agent: agentName(agent), role: role.name, standIn: agentName(chat.agent) };
}

function choicesFor(role: RoutedRole, agent: AgentId, inputs: RoutingInputs): [Layer, Choice | undefined][] {
  const profiled = own(inputs.profile?.roles, role.id);
  const choices = own(inputs.rows, role.id)?.choices ?? {};
  const isAgent = (name: string): boolean => agentNamed(name, inputs.agents) === agent;
  return [
    ['row', own(choices, agent) ?? Object.entries(choices).find(([name]) => isAgent(name))?.[1]],
    ['profile', isAgent(profiled?.agent ?? agent) ? profiled : undefined],
    ['team', agent === CLAUDE ? { model: role.model } : undefined],
    ['chat', agent === inputs.chat.agent ? own(inputs.chat.topBar, agent) : undefined],
  ];
}

function usableModel(
  role: RoutedRole,
  agent: AgentId,
  chosen: string | undefined,
  models: readonly ModelInfo[],
  notices: Notice[],
): ModelInfo | undefined {
  const listed = chosen ? findModel(models, chosen) : undefined;
  const wanted = listed ?? defaultModel(models);
  if (!wanted) return undefined;
  const model = wanted.unavailable ? (alternativeTo(models, wanted.id) ?? wanted) : wanted;
  const names = { role: role.name, alternative: model.name };
  if (chosen && !listed) notices.push({ code: 'modelNotListed', model: chosen, agent: agentName(agent), ...names });
  else if (model !== wanted) notices.push({ code: 'modelNotInPlan', model: wanted.name, ...names });
  return model;
}

/** Roles and providers are named by users, and `constructor` is a name. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
