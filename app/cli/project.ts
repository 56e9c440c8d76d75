import { dirname, join, resolve } from 'node:path';
import type { Api } from '#shared/contract/contract.ts';
import type { ProjectView } from '#shared/views.ts';
import { CONFIG_FOLDER } from '../projects/config-files.ts';
import { realLocation } from '../projects/paths.ts';
import { isFolder } from '../projects/project.ts';
import { t, warn } from './output.ts';
import { UsageError } from './usage.ts';

/** The nearest project at or above a folder. One that Relevo does not list yet, such as a clone, joins it untrusted. */
export async function findProject(api: Api, start: string): Promise<ProjectView | undefined> {
  if (!isFolder(start)) throw new UsageError(t.noFolder(resolve(start)));
  const { projects, host } = await api.app.get({});
  for (let folder = realLocation(resolve(start)); ; folder = dirname(folder)) {
    const listed = projects.find((project) => project.folder === folder);
    if (listed) return api.projects.get({ projectId: listed.id });
    const config = join(folder, CONFIG_FOLDER);
    // RELEVO_HOME=~/.relevo must not turn the home folder into a project.
    if (isFolder(config) && realLocation(config) !== realLocation(host.dataFolder)) {
      const project = await api.projects.get(await api.projects.add({ folder }));
      warn(t.untrusted);
      return project;
    }
    if (dirname(folder) === folder) return undefined;
  }
}

export async function requireProject(api: Api, start: string): Promise<ProjectView> {
  const project = await findProject(api, start);
  if (!project) throw new UsageError(t.noProject(resolve(start)));
  warnAbout(project);
  return project;
}

export function warnAbout({ problems, heldChanges }: ProjectView): void {
  for (const problem of problems) warn(problem);
  if (heldChanges.length > 0) warn(t.held(heldChanges.map(({ path }) => path).join(', ')));
}
