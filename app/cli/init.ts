import { resolve } from 'node:path';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import { withCore } from './client.ts';
import { say, t, warn } from './output.ts';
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
    const known = library.teams.map(({ id }) => id);
    const wanted = { folder, team: team === undefined ? undefined : oneOf(known)(team), agent, trusted: trust };
    // An adopted folder is left as its owner keeps it, and a new one works without Git too.
    const added = await api.projects.add({ ...wanted, gitInit: empty }).catch((error: unknown) => {
      if (noticeOfCall(error).code !== 'gitMissing') throw error;
      warn(noticeOfCall(error));
      return api.projects.add(wanted);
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
