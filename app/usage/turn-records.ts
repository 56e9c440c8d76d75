import type { AgentId, TokenUsage } from '#shared/agents.ts';
import type { RoleLabel } from '#shared/transcript.ts';
import type { ModelSelection } from '../agents/agent.ts';
import type { Services } from '../services.ts';
import type { Database } from '../storage/database.ts';

export interface TurnRecord {
  id: string;
  projectId: string;
  /** An aside's turns count towards its main chat, and towards no sprint. */
  chatId?: string;
  sprint?: number;
  role: RoleLabel;
  agent: AgentId;
  selection: ModelSelection;
}

export function startTurnRecord({ database, agents }: Services, turn: TurnRecord): void {
  const { id, projectId, chatId = null, sprint = null, role, agent } = turn;
  const { model, effort } = turn.selection;
  const subscription = Number(agents.status(agent).billing?.kind === 'subscription');
  database.run(
    `INSERT INTO turns (id, project_id, chat_id, sprint, role, role_name, agent, model, effort, subscription, started_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,

    id,
    projectId,
    chatId,
    sprint,
    role.id,
    role.name,
    agent,
    model.resolvedId ?? model.id,
    effort,
    subscription,
    Date.now(),
  );
}

export function addUsage(
  database: Database,
  turnId: string,
  { input, output, cacheRead, cacheWrite, cost }: TokenUsage,
): void {
  database.run(
    `UPDATE turns SET input = input + ?, output = output + ?, cache_read = cache_read + ?, cache_write = cache_write + ?,
       cost = coalesce(cost + ?, ?, cost), milliseconds = ? - started_at
     WHERE id = ?`,
    ...[input, output, cacheRead, cacheWrite].map(Math.round),
    cost ?? null,
    cost ?? null,
    Date.now(),
    turnId,
  );
}

export function noteAnsweringModel(database: Database, turnId: string, model: string): void {
  database.run('UPDATE turns SET model = ? WHERE id = ?', model, turnId);
}

export function endTurnRecord(database: Database, turnId: string): void {
  database.run('UPDATE turns SET milliseconds = ? - started_at WHERE id = ?', Date.now(), turnId);
}

/** Cache reads are left out of `tokens`: every request rereads the conversation, at a fraction of the price. */
export function spentIn(database: Database, chatId: string, sprint?: number): { tokens: number; milliseconds: number } {
  const sums =
    'SELECT total(input + output + cache_write) AS tokens, total(milliseconds) AS milliseconds FROM turns WHERE chat_id = ?';
  type Sums = { tokens: number; milliseconds: number };
  const row =
    sprint === undefined
      ? database.get<Sums>(sums, chatId)
      : database.get<Sums>(`${sums} AND sprint = ?`, chatId, sprint);
  return { tokens: row?.tokens ?? 0, milliseconds: row?.milliseconds ?? 0 };
}
