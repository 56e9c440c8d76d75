import type { Api } from '#shared/contract/contract.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { routeText } from '#shared/profiles.ts';
import { ORCHESTRATOR } from '../profiles/profile-format.ts';
import { readText } from '../storage/text-files.ts';
import { withCore } from './client.ts';
import { columns, indented, say, sayJson, t, warn, worded } from './output.ts';
import { findProject, requireProject } from './project.ts';

export function listProfiles(folder: string): Promise<void> {
  return withCore(async (api) => {
    const project = await findProject(api, folder);
    const { profiles, activeProfile } = await api.app.get({ inspect: 'to-list' });
    if (project?.pinnedProfile) say(`${t.pinnedProfile(project.pinnedProfile)}\n`);
    if (profiles.length === 0) say(t.noProfiles);
    for (const [index, { name, starter, orchestrator, roles, problems }] of profiles.entries()) {
      const marks = [name === activeProfile && t.marks.active, starter && t.marks.starter].filter(Boolean).join(', ');
      const routes = Object.entries({ ...(orchestrator && { [ORCHESTRATOR]: orchestrator }), ...roles });
      const lines = columns(routes.map(([role, route]) => [role, routeText(route) ?? '—', route.effort ?? '']));
      if (index > 0) say();
      say(marks ? `${name} (${marks})` : name, 'bold');
      for (const line of lines) say(indented(line));
      for (const problem of problems) say(indented(worded(problem)), 'yellow');
    }
  });
}

export function useProfile(folder: string, name: string | null): Promise<void> {
  return withCore(async (api) => {
    const project = await findProject(api, folder);
    await api.profiles.activate({ name });
    const { activeProfile } = await api.app.get({});
    say(activeProfile ? t.activated(activeProfile) : t.deactivated);
    if (project?.pinnedProfile) warn(t.pinWins(project.pinnedProfile));
    else if (project && activeProfile) await warnOfRows(api, project.id, activeProfile);
  });
}

export function pinProfile(folder: string, name: string | null): Promise<void> {
  return withCore(async (api) => {
    const { id: projectId } = await requireProject(api, folder);
    await api.profiles.pin({ projectId, name });
    const { pinnedProfile } = await api.projects.get({ projectId });
    say(pinnedProfile ? t.pinned(pinnedProfile) : t.unpinned);
    if (pinnedProfile) await warnOfRows(api, projectId, pinnedProfile);
  });
}

export function importProfiles(fileName: string, name: string | undefined): Promise<void> {
  const text = readText(fileName);
  if (text === undefined) throw new NoticeError({ code: 'fileMissing', file: fileName });
  return withCore(async (api) => {
    const { imported, skipped } = await api.profiles.import({ fileName, text, name });
    for (const notice of skipped) warn(notice);
    if (imported.length === 0) throw new Error(t.nothingImported);
    for (const profile of imported) say(t.imported(profile));
  });
}

export function exportProfile(name: string): Promise<void> {
  return withCore(async (api) => sayJson(JSON.parse((await api.profiles.export({ name })).text), 2));
}

async function warnOfRows(api: Api, projectId: string, name: string): Promise<void> {
  const { rows, roles } = await api.projects.get({ projectId });
  const routed = (await api.app.get({})).profiles.find((profile) => profile.name === name)?.roles ?? {};
  const overridden = roles.map(({ id }) => id).filter((id) => Object.hasOwn(rows, id) && Object.hasOwn(routed, id));
  if (overridden.length > 0) warn(t.rowsWin(overridden.join(', ')));
}
