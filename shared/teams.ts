export const ROLE_WRITES = ['all', 'documents', 'none'] as const;
export const ROLE_CONTEXTS = ['shared', 'fresh'] as const;
export const ROLE_FOCUSES = ['research', 'planning', 'design', 'code', 'review'] as const;

export const DEFAULT_TEAM = 'sprint';

export interface Role {
  /** Its file's name: lower-case letters, digits and hyphens. */
  id: string;
  name: string;
  description: string;
  /** The kind of work, from which Proponer and the starting profiles pick a model. */
  focus: (typeof ROLE_FOCUSES)[number];
  /** The team's suggestion. Claude Code only. */
  model?: string;
  skills: string[];
  /** `documents` is Markdown under `docs/`. Whatever this says, a role may write its step's own document. */
  writes: (typeof ROLE_WRITES)[number];
  /** Whether a role that may not write everything runs commands unasked in the mode `all`, as QA does for the tests. */
  commands: boolean;
  /** `fresh` starts each of its steps in a new session, which has not seen the work being done. */
  context: (typeof ROLE_CONTEXTS)[number];
  instructions: string;
}

export interface Step {
  role: string;
  /** A file name in the sprint's folder. */
  document?: string;
  /** The user approves the step before the next one starts. */
  gate: boolean;
  /** The role of an earlier step. */
  reworkTo?: string;
}

export interface Team {
  id: string;
  name: string;
  description: string;
  steps: Step[];
}

/** `edited` is a built-in that the project overrides: deleting it brings the original back. */
export type Origin = 'built-in' | 'edited' | 'custom';

export interface Library {
  roles: (Role & { origin: Origin })[];
  teams: (Team & { origin: Origin })[];
}

/** A team's roles, each once, in the order of its steps. */
export function rolesOf(team: Team, roles: readonly Role[]): Role[] {
  const ids = new Set(team.steps.map((step) => step.role));
  return [...ids].flatMap((id) => roles.find((role) => role.id === id) ?? []);
}

/** Design and code are where a stronger model pays for itself. */
export function isDemanding({ focus }: Role): boolean {
  return focus === 'design' || focus === 'code';
}
