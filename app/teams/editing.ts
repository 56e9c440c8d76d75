import type { TextFile } from '#shared/contract/procedure.ts';
import { freeId } from '#shared/ids.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { rolesOf, type Role, type Team } from '#shared/teams.ts';
import type { Project } from '../projects/project.ts';
import { refuseIfLarger } from '../storage/text-files.ts';
import { checkTeam } from './library.ts';
import { parseBundle, parseRole, roleText, teamText } from './team-files.ts';

export type Kind = 'role' | 'team';

export function saveRole(project: Project, role: Role, isNew?: boolean): void {
  if (isNew) refuseTaken(project.config.library.roles, role);
  project.writeConfig(fileOf(project, 'role', role.id), roleText(role));
}

export function saveTeam(project: Project, team: Team, isNew?: boolean): void {
  const { roles, teams } = project.config.library;
  if (isNew) refuseTaken(teams, team);
  const file = fileOf(project, 'team', team.id);
  checkTeam(team.name, team, roles);
  project.writeConfig(file, teamText(team));
}

/** Deleting an edited built-in brings the original back, so only a custom one can be in use. */
export function deleteRole(project: Project, id: string): void {
  const { roles, teams } = project.config.library;
  const role = find(roles, id);
  if (role.origin === 'built-in') throw new NoticeError({ code: 'builtInKept', name: role.name });
  const user = teams.find((team) => team.steps.some((step) => step.role === id));
  if (user && role.origin === 'custom') throw new NoticeError({ code: 'roleInUse', role: role.name, team: user.name });
  project.writeConfig(fileOf(project, 'role', id), undefined);
}

export function deleteTeam(project: Project, id: string): void {
  const team = findTeam(project, id);
  if (team.origin === 'built-in') throw new NoticeError({ code: 'builtInKept', name: team.name });
  if (team.origin === 'custom' && project.config.team.id === id)
    throw new NoticeError({ code: 'teamInUse', team: team.name });
  project.writeConfig(fileOf(project, 'team', id), undefined);
}

export function findTeam(project: Project, id: string): Project['config']['library']['teams'][number] {
  return find(project.config.library.teams, id);
}

export function exportFile(project: Project, kind: Kind, id: string): TextFile {
  const { roles } = project.config.library;
  if (kind === 'role') return { name: `${id}.md`, text: roleText(find(roles, id)) };
  const team = findTeam(project, id);
  const notBuiltIn = roles.filter(({ origin }) => origin !== 'built-in');
  return { name: `${id}.yaml`, text: teamText(team, rolesOf(team, notBuiltIn)) };
}

export function importFile(project: Project, { name, text }: TextFile): { kind: Kind; id: string } {
  refuseIfLarger(name, text.length);
  const { library } = project.config;
  if (!/\.ya?ml$/i.test(name)) {
    const role = parseRole(name, text);
    const id = freeId(role.id, library.roles);
    saveRole(project, { ...role, id });
    return { kind: 'role', id };
  }
  const { team, newRoles } = fitIntoLibrary(project, name, parseBundle(name, text));
  for (const role of newRoles) saveRole(project, role);
  saveTeam(project, team);
  return { kind: 'team', id: team.id };
}

/** Gives a team and the roles that come with it ids that clash with nothing. A role that is already there is reused. */
export function fitIntoLibrary(
  project: Project,
  file: string,
  { team, roles }: { team: Team; roles: Role[] },
): { team: Team; newRoles: Role[] } {
  const { library } = project.config;
  const newRoles: Role[] = [];
  const renamed = new Map<string | undefined, string>();
  for (const role of roles) {
    if (library.roles.some((known) => known.id === role.id && roleText(known) === roleText(role))) continue;
    const id = freeId(role.id, [...library.roles, ...newRoles]);
    renamed.set(role.id, id);
    newRoles.push({ ...role, id });
  }
  const steps = team.steps.map((step) => ({
    ...step,
    role: renamed.get(step.role) ?? step.role,
    reworkTo: renamed.get(step.reworkTo) ?? step.reworkTo,
  }));
  const fitted = { ...team, id: freeId(team.id, library.teams), steps };
  checkTeam(file, fitted, [...library.roles, ...newRoles]);
  return { team: fitted, newRoles };
}

/** The file that already defines it, under whatever spelling its author chose, or else a new one. */
function fileOf(project: Project, kind: Kind, id: string): string {
  return project.config.sources.get(`${kind} ${id}`) ?? (kind === 'role' ? `roles/${id}.md` : `teams/${id}.yaml`);
}

function find<Item extends { id: string }>(items: Item[], id: string): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw new NoticeError({ code: 'unknownName', name: id, known: items.map((known) => known.id) });
  return item;
}

function refuseTaken(items: readonly { id: string }[], { id, name }: { id: string; name: string }): void {
  if (items.some((item) => item.id === id)) throw new NoticeError({ code: 'nameTaken', name });
}
