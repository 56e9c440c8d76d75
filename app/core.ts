import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { inspect } from 'node:util';
import { AgentRegistry } from './agents/agent-registry.ts';
import { agentSources } from './agents/agent-sources.ts';
import { SessionPool } from './agents/session-pool.ts';
import { SkillCache } from './agents/skill-cache.ts';
import { createRouter, type Router } from './api/router.ts';
import { Chats } from './chat/chats.ts';
import { recoverRun } from './chat/run-ending.ts';
import { dataFolder } from './data-folder.ts';
import type { Host } from './host.ts';
import { Profiles } from './profiles/profiles.ts';
import { Projects } from './projects/projects.ts';
import { Providers } from './providers/providers.ts';
import { Workspaces } from './review/workspaces.ts';
import type { Services } from './services.ts';
import { Database } from './storage/database.ts';
import { Licence } from './storage/licence.ts';
import { openLog } from './storage/log.ts';
import { PreferencesFile } from './storage/preferences.ts';
import { explain } from './storage/text-files.ts';
import { watchPath } from './storage/watch-path.ts';

export interface Core {
  router: Router;
  /** Stops every turn, ends every child process and stores what is still in memory. */
  close(): Promise<void>;
}

export function createCore(host: Host): Core {
  const home = dataFolder(host.env);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw explain(error, 'fileUnwritable', home);
  }
  const environment = { env: host.env, home, log: openLog(home, host.env) };
  const database = new Database(home, environment.log);
  const preferences = new PreferencesFile(home, host);
  const licence = new Licence(home);
  const providers = new Providers(home, host);
  const agents = new AgentRegistry(database, licence);
  const profiles = new Profiles(home, agents);
  const projects = new Projects(database);

  const closing = new AbortController();
  const pending = new Set<Promise<unknown>>();
  const background = (work: Promise<unknown>): void => {
    const logged = work.catch((error: unknown) => environment.log(inspect(error)));
    pending.add(logged);
    void logged.then(() => pending.delete(logged));
  };
  const sessions: SessionPool = new SessionPool((chatId) => !closing.signal.aborted && chats.lock.holds(chatId));
  const chats: Chats = new Chats(database, home, projects, (chat) => recoverRun(services, chat));
  database.changedElsewhere.listen(() => background(chats.lock.handOver((chatId) => sessions.close(chatId))));
  const services: Services = {
    ...environment,
    host,
    database,
    preferences,
    licence,
    providers,
    profiles,
    agents,
    sessions,
    projects,
    chats,
    skills: new SkillCache(agents),
    workspaces: new Workspaces(environment),
    closing: closing.signal,
    background,
  };

  const configureAgents = (): string[] =>
    agents.configure(agentSources(environment, host, preferences.value, providers));
  configureAgents();
  for (const file of [preferences, providers.file, providers.keys]) {
    file.changed.listen(() => background(agents.inspect('always', configureAgents())));
  }

  const files = [preferences, licence, providers.file, providers.keys, profiles.file];
  const stopWatching = watchPath(home, environment.log, (name) =>
    files.find(({ path }) => basename(path) === name)?.reload(),
  );
  chats.recoverAbandoned();

  async function close(): Promise<void> {
    closing.abort();
    stopWatching();
    chats.stopAll();
    await sessions.close();
    while (pending.size > 0) await Promise.all(pending);
    await Promise.all([sessions.close(), agents.settled()]);
    chats.lock.releaseAll();
    database.close();
  }
  let closed: Promise<void> | undefined;
  return { router: createRouter(services), close: () => (closed ??= close()) };
}
