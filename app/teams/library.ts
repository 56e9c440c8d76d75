import { NoticeError } from '#shared/notices/notice.ts';
import { reworkStep } from '#shared/flow.ts';
import type { Library, Origin, Role, Team } from '#shared/teams.ts';
import { exploreWorkVerify, explorer, verifier, worker } from './built-in/explore-work-verify.ts';
import { developer, productOwner, qa, quick, sprint, techLead } from './built-in/sprint.ts';

const ROLES = [productOwner, techLead, developer, qa, explorer, worker, verifier];
const TEAMS = [sprint, quick, exploreWorkVerify];

/** The built-in roles and teams, and a project's own, which replace those with the same id. */
export function libraryWith(roles: Role[] = [], teams: Team[] = []): Library {
  return { roles: overlay(ROLES, roles), teams: overlay(TEAMS, teams) };
}

/** Checks what a schema cannot: that the team's steps name roles that exist, and send rework backwards. */
export function checkTeam(file: string, team: Team, roles: readonly Role[]): void {
  for (const [index, step] of team.steps.entries()) {
    if (!roles.some((role) => role.id === step.role)) {
      throw new NoticeError({ code: 'stepRoleUnknown', file, field: `steps.${index}.role`, role: step.role });
    }
    if (step.reworkTo && reworkStep(team, index) === undefined) {
      throw new NoticeError({ code: 'reworkNotEarlier', file, field: `steps.${index}.reworkTo`, role: step.reworkTo });
    }
  }
}

function overlay<Item extends { id: string }>(builtIn: Item[], custom: Item[]): (Item & { origin: Origin })[] {
  const items = new Map<string, Item & { origin: Origin }>();
  for (const item of builtIn) items.set(item.id, { ...item, origin: 'built-in' });
  for (const item of custom) {
    items.set(item.id, { ...item, origin: builtIn.some(({ id }) => id === item.id) ? 'edited' : 'custom' });
  }
  return [...items.values()];
}
