import type { Role, Step, Team } from '#shared/teams.ts';

/** `key` follows a step as it moves, so that the keyboard's focus does too. */
export type FormStep = Step & { key: number };

export interface TeamForm {
  name: string;
  description: string;
  steps: FormStep[];
  /** Roles that came with a draft, and have no file yet. */
  newRoles: Role[];
}

export function toForm({ name, description, steps }: Team, newRoles: Role[] = []): TeamForm {
  return { name, description, steps: steps.map((step, key) => ({ ...step, key })), newRoles };
}

export function toTeam(id: string, { name, description, steps }: TeamForm): Team {
  return {
    id,
    name,
    description,
    steps: steps.map((step, index) => ({
      role: step.role,
      document: step.document?.trim() ? `${step.document.trim().replace(/\.md$/i, '')}.md` : undefined,
      gate: step.gate,
      reworkTo: reworkTargets(steps, index).find((role) => role === step.reworkTo),
    })),
  };
}

/** Work goes back only to an earlier step. A target that a move left behind is not shown or saved, but returns with it. */
export function reworkTargets(steps: readonly Step[], index: number): string[] {
  return [...new Set(steps.slice(0, index).map((step) => step.role))];
}
