import { resolve } from 'node:path';
import { withCore } from './client.ts';
import { say, t } from './output.ts';
import { warnAbout } from './project.ts';
import { printRoutes } from './roles.ts';
import { oneOf } from './usage.ts';

export interface InitOptions {
  team?: string;
  agent?: string;
  trust?: boolean;
}

export function init(typed: string, { team, agent, trust }: InitOptions): Promise<void> {
  return withCore(async (api) => {
    const { folder, empty, library, agentConfiguration } = await api.projects.inspectFolder({ folder: resolve(typed) });
    const added = await api.projects.add({
      folder,
      team: team === undefined ? undefined : oneOf(library.teams.map(({ id }) => id))(team),
      agent,
      trusted: trust,
      // An adopted folder is left as its owner keeps it.
      gitInit: empty,
    });
    const project = await api.projects.get(added);
    say(t.ready(project.name, project.folder, project.team.id));
    say();
    await printRoutes(api, project);
    warnAbout(project);
    say();
    if (!project.trusted && agentConfiguration.length > 0) say(t.untrusted);
    say(t.firstMessage);
  });
}
