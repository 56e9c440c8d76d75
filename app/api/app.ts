import { setTimeout as sleep } from 'node:timers/promises';
import type { AppView, Preferences } from '#shared/views.ts';
import { loadProvider } from '../agents/agent-sources.ts';
import { normalizeBaseUrl } from '../agents/local/base-url.ts';
import { resumeChatsOnTime } from '../chat/resume-timer.ts';
import { homeFolder } from '../data-folder.ts';
import { listFolders } from '../projects/folders.ts';
import type { Services } from '../services.ts';
import { viewsOf } from '../signal.ts';
import { api, untilEither } from './implement.ts';
import type { Handlers } from './router.ts';

/** Inspecting starts both agents, which would slow the first paint. What was known last time shows meanwhile. */
const FIRST_PAINT_MILLISECONDS = 1200;

export function appHandlers(services: Services): Handlers<'app' | 'providers'> {
  const { host, env, home, agents, preferences, licence, providers, profiles, projects, chats } = services;
  const files = [preferences, licence, providers.file, providers.keys, profiles.file];
  let isOnScreen = false;

  function appView(): AppView {
    return {
      version: host.version,
      host: {
        desktop: Boolean(host.desktop),
        canStoreKeys: Boolean(host.desktop?.keychain()),
        homeFolder: homeFolder(env),
        dataFolder: home,
      },
      preferences: preferences.value,
      agents: agents.list(),
      providers: providers.views(),
      features: { roleModels: licence.roleModels },
      profiles: profiles.list(),
      activeProfile: profiles.active?.name,
      projects: projects.list(),
      busyChats: chats.busy(),
      problems: files.flatMap(({ problem }) => problem ?? []),
    };
  }

  /** What only a window or a browser needs, and a command that prints and exits must not start. */
  async function comeOnScreen(): Promise<void> {
    resumeChatsOnTime(services);
    const isKnown = agents.list().every(({ state }) => state !== 'checking');
    if (isKnown) await sleep(FIRST_PAINT_MILLISECONDS, undefined, { signal: services.closing }).catch(() => {});
    // A provider that answered last time is asked again only when it is wanted: a launch should contact no server.
    const isReadyProvider = (id: string): boolean =>
      agents.status(id).state === 'ready' && providers.list().some(({ name }) => name === id);
    const due = agents.ids.filter((id) => !isReadyProvider(id));
    if (!services.closing.aborted) await agents.inspect('to-run', due);
  }

  return {
    app: {
      watch: api.app.watch.handler(({ signal }) => {
        if (!isOnScreen) services.background(comeOnScreen());
        isOnScreen = true;
        const sources = [agents.changed, projects.changed, chats.changed, ...files.map(({ changed }) => changed)];
        return viewsOf(sources, appView, untilEither(services, signal));
      }),
      get: api.app.get.handler(async ({ input }) => {
        if (input.inspect) await agents.inspect(input.inspect);
        return appView();
      }),
      setPreferences: api.app.setPreferences.handler(({ input }) => {
        const changes = Object.entries(input).flatMap(([key, value]) =>
          value === undefined ? [] : [[key, value ?? undefined]],
        );
        return preferences.set(Object.fromEntries(changes) as Partial<Preferences>);
      }),
      refreshAgents: api.app.refreshAgents.handler(async ({ input }) => {
        chats.recoverAbandoned();
        services.skills.forget();
        await agents.inspect(input.ifStale ? 'if-stale' : 'always');
      }),
      pickFolder: api.app.pickFolder.handler(() => host.desktop?.pickFolder()),
      listFolders: api.app.listFolders.handler(({ input }) => listFolders(env, input.folder)),
    },
    providers: {
      save: api.providers.save.handler(async ({ input }) => {
        providers.save(input.provider, input.key, input.replaces);
        await agents.inspect('always', [input.provider.name.trim()]);
      }),
      remove: api.providers.remove.handler(({ input }) => providers.remove(input.name)),
      test: api.providers.test.handler(async ({ input }) => {
        const provider = { ...input.provider, baseUrl: normalizeBaseUrl(input.provider.baseUrl) };
        return (
          await loadProvider(services, provider, () => input.key?.trim() || providers.storedKey(provider))
        ).inspect();
      }),
      findLocal: api.providers.findLocal.handler(async () => {
        const { USUAL_PORTS, findLocalServers } = await import('../agents/local/find-servers.ts');
        const ports = env.RELEVO_LOCAL_PORTS?.match(/\d+/g)?.map(Number);
        return findLocalServers(ports ?? [...USUAL_PORTS]);
      }),
    },
  };
}
