import { CLAUDE, type AgentId, type ModelInfo } from '../agents.ts';
import type { Notice } from '../notices/notice.ts';
import { isDemanding, type Role } from '../teams.ts';
import { alternativeTo, findModel } from './models.ts';
import { own, type Choice, type Rows } from './route.ts';

/** `null` clears a field, and what is absent stays. */
export interface ChoiceChange {
  model?: string | null;
  effort?: string | null;
}

/** An effort goes when the model is changed for one that does not announce it. */
export function changeChoice(choice: Choice | undefined, change: ChoiceChange, models: readonly ModelInfo[]): Choice {
  const model = change.model === undefined ? choice?.model : change.model;
  const levels = change.model ? findModel(models, change.model)?.efforts : undefined;
  const kept = levels && !levels.includes(choice?.effort ?? '') ? undefined : choice?.effort;
  const effort = change.effort === undefined ? kept : change.effort;
  return { ...(model && { model }), ...(effort && { effort }) };
}

export function withAgent(rows: Rows, role: string, agent: AgentId | undefined): Rows {
  return tidy({ ...rows, [role]: { agent, choices: own(rows, role)?.choices ?? {} } });
}

export function withChoice(
  rows: Rows,
  role: string,
  { id, models }: { id: AgentId; models: readonly ModelInfo[] },
  change: ChoiceChange,
): Rows {
  const row = own(rows, role);
  const choices = { ...row?.choices, [id]: changeChoice(own(row?.choices, id), change, models) };
  return tidy({ ...rows, [role]: { agent: row?.agent, choices } });
}

export function withoutRoles(rows: Rows, roles: readonly string[]): Rows {
  return Object.fromEntries(Object.entries(rows).filter(([role]) => !roles.includes(role)));
}

/**
 * «Proponer»: Opus for design and code, Sonnet for the rest, within the plan.
 *
 * @param roles Only those that run on Claude Code.
 */
export function propose(
  rows: Rows,
  roles: readonly Role[],
  models: readonly ModelInfo[],
): { rows: Rows; notices: Notice[] } {
  const notices: Notice[] = [];
  let proposed = rows;
  for (const role of roles) {
    const ideal = findModel(models, isDemanding(role) ? 'opus' : 'sonnet');
    const model = ideal?.unavailable ? alternativeTo(models, ideal.id) : ideal;
    if (!ideal || !model) continue;
    if (model !== ideal) {
      notices.push({ code: 'modelNotInPlan', model: ideal.name, role: role.name, alternative: model.name });
    }
    proposed = withChoice(proposed, role.id, { id: CLAUDE, models }, { model: model.id });
  }
  return { rows: proposed, notices };
}

/** Rows are committed with the project, so what says nothing is left out. */
function tidy(rows: Rows): Rows {
  const tidied: Rows = {};
  for (const [role, { agent, choices }] of Object.entries(rows)) {
    const made = Object.entries(choices).filter(([, choice]) => choice.model ?? choice.effort);
    if (agent || made.length > 0) tidied[role] = { ...(agent && { agent }), choices: Object.fromEntries(made) };
  }
  return tidied;
}
