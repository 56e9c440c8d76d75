import { AUTO, agentName, type AgentId, type AgentStatus } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { findModel } from '#shared/routing/models.ts';
import { resolveRoute } from '#shared/routing/route.ts';
import { withAgent, withChoice, type ChoiceChange } from '#shared/routing/rows.ts';
import type { Role } from '#shared/teams.ts';
import { routingInputs } from '../chat/chat-routes.ts';
import { newChatState, type ChatState } from '../chat/chat-state.ts';
import type { Services } from '../services.ts';
import type { Project } from './project.ts';

export function requireRoleModels({ licence }: Services): void {
  if (!licence.roleModels) throw new NoticeError({ code: 'roleModelsUnlicensed' });
}

/** A role of the team, by its id or its name. */
export function findRole(project: Project, typed: string): Role {
  const { roles } = project.config;
  const wanted = typed.trim().toLowerCase();
  const role = roles.find(({ id }) => id === wanted) ?? roles.find(({ name }) => name.toLowerCase() === wanted);
  if (!role) throw new NoticeError({ code: 'unknownRole', role: typed, known: roles.map(({ id }) => id) });
  return role;
}

export interface RowChange {
  /** `null` is «Proyecto». */
  agent?: AgentId | null;
  /** For `choiceAgent`, or else for the agent that the role has after this change. */
  choice?: ChoiceChange;
  choiceAgent?: AgentId;
}

/** Changes a row whole or not at all. */
export async function changeRow(
  services: Services,
  project: Project,
  typedRole: string,
  { agent, choice, choiceAgent }: RowChange,
  chat?: ChatState,
): Promise<void> {
  const { agents } = services;
  project.refresh();
  const role = findRole(project, typedRole);
  if (agent !== undefined) requireRoleModels(services);
  const assigned = (rows: Project['config']['rows']): Project['config']['rows'] =>
    agent === undefined ? rows : withAgent(rows, role.id, agent === null ? undefined : agents.idOf(agent));
  const inputs = (): Parameters<typeof resolveRoute>[1] =>
    routingInputs(services, project, chat ?? newChatState(services, project));
  if (!choice) return project.changeRows(assigned);

  const target = choiceAgent
    ? agents.idOf(choiceAgent)
    : resolveRoute(role, { ...inputs(), rows: assigned(project.config.rows) }).assignedAgent;
  if (agents.status(target).models.length === 0) await agents.inspect('to-list', [target]);
  project.changeRows((current) => {
    const rows = assigned(current);
    const status = agents.status(target);
    const model = checkModel(status, choice.model);
    const changed = withChoice(rows, role.id, status, { model });
    const effort = checkEffort(status, resolveRoute(role, { ...inputs(), rows: changed }, target).model, choice.effort);
    return withChoice(changed, role.id, status, { effort });
  });
}

/** The model's own id. An agent that is not here lists nothing, and a row may still be set for a teammate who has it. */
export function checkModel(status: AgentStatus, typed: string | null | undefined): string | null | undefined {
  if (!typed || status.models.length === 0) return typed;
  const model = findModel(status.models, typed.trim());
  if (model?.unavailable) throw new NoticeError({ code: 'modelUnavailable', model: model.name });
  if (model) return model.id;
  const known = status.models.filter(({ unavailable }) => !unavailable).map(({ id }) => id);
  throw new NoticeError({ code: 'unknownModel', model: typed, agent: agentName(status.id), known });
}

export function checkEffort(
  status: AgentStatus,
  modelId: string | undefined,
  typed: string | null | undefined,
): string | null | undefined {
  const model = findModel(status.models, modelId ?? '');
  if (!typed || !model) return typed;
  const known = [AUTO, ...model.efforts];
  const effort = known.find((level) => level.toLowerCase() === typed.trim().toLowerCase());
  if (!effort) throw new NoticeError({ code: 'unknownEffort', effort: typed, model: model.name, known });
  return effort;
}
