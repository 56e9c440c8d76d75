import type { Selection } from '#shared/contract/procedure.ts';
import { freeId, idFrom } from '#shared/ids.ts';
import type { Role, Team } from '#shared/teams.ts';
import { runErrand, unfenced } from '../chat/errand.ts';
import type { Project } from '../projects/project.ts';
import type { Services } from '../services.ts';
import { fitIntoLibrary } from './editing.ts';
import { parseBundle, parseRole } from './team-files.ts';

interface Request {
  description: string;
  selection: Selection;
  signal?: AbortSignal;
}

const ROLE_FIELDS = `name: a short title
description: one sentence
focus: research, planning, design, code or review
writes: all (it edits code), documents (only Markdown under docs/) or none
commands: true if it must run tests or builds, else false
context: shared, or fresh if it must judge work that it did not see being done`;

const ROLE_ADVICE =
  'Instructions address the role as "you". They say what it decides, how it works, what its report holds, and when ' +
  'it sends work back. They do not explain the handoff tool or name a path for its document: Relevo adds those. ' +
  'Write in the language of the description, with field names and their fixed values in English.';

export async function draftRole(services: Services, project: Project, request: Request): Promise<Role> {
  const instructions = `You write a role for a team of AI agents that builds software. Answer with the role's file and nothing else:

---
${ROLE_FIELDS}
---

The role's instructions, in Markdown.

${ROLE_ADVICE}`;
  const role = parseRole('draft.md', await ask(services, project, instructions, request));
  return { ...role, id: freeId(idFrom(role.name) || role.id, project.config.library.roles) };
}

export async function draftTeam(
  services: Services,
  project: Project,
  request: Request,
): Promise<{ team: Team; newRoles: Role[] }> {
  const known = project.config.library.roles.map((role) => `- ${role.id}: ${role.description}`).join('\n');
  const instructions = `You design a team of AI agents that builds software in steps. Answer with this YAML and nothing else:

name: a short title
description: one sentence
steps:
  - role: a role's id
    document: optional, a file name such as plan.md that the step must leave
    gate: true if the user approves the step, else false
    reworkTo: optional, the role of an earlier step
roles: # only the roles that do not exist yet
  - id: lower-case-with-hyphens
${ROLE_FIELDS.replace(/^/gm, '    ')}
    instructions: |
      The role's instructions, in Markdown.

Use as few steps as the work needs, and these roles wherever they fit:
${known}

${ROLE_ADVICE}`;
  const { team, roles } = parseBundle('draft.yaml', await ask(services, project, instructions, request));
  return fitIntoLibrary(project, 'draft.yaml', { team: { ...team, id: idFrom(team.name) || team.id }, roles });
}

async function ask(services: Services, project: Project, instructions: string, request: Request): Promise<string> {
  const { description: text, selection, signal } = request;
  return unfenced(await runErrand(services, project, { name: 'Draft', instructions, text, selection, signal }));
}
