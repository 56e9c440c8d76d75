import { z } from 'zod';
import type { AgentStatus } from '../agents.ts';
import { LANGUAGES } from '../messages/catalog.ts';
import { providerSchema, type FoundServer } from '../providers.ts';
import type { AppView } from '../views.ts';
import { call } from './procedure.ts';

export const app = {
  /** The whole view, now and after each change. */
  watch: call({}).returns<AsyncIteratorObject<AppView>>(),
  /** For a command that prints and exits. `to-list` inspects only agents that were never seen ready. */
  get: call({ inspect: z.enum(['to-list', 'always']).optional() }).returns<AppView>(),
  /** `null` returns a preference to its default. */
  setPreferences: call({
    language: z.enum(LANGUAGES).nullish(),
    theme: z.enum(['system', 'light', 'dark']).optional(),
    notifications: z.boolean().optional(),
    agentPaths: z.object({ claude: z.string().optional(), codex: z.string().optional() }).optional(),
    codexProvider: z.enum(['own', 'default']).nullish(),
    editor: z.string().nullish(),
    lastChat: z.string().nullish(),
  }),
  /** Looks at the agents again. `ifStale` suits a window that regains focus: it skips what was just seen to be ready. */
  refreshAgents: call({ ifStale: z.boolean().optional() }),
  /** The native picker. Undefined when it is cancelled. */
  pickFolder: call({}).returns<string | undefined>(),
  listFolders: call({ folder: z.string() }).returns<{ folder: string; parent?: string; children: string[] }>(),
};

const key = z.string().max(10_000);

export const providers = {
  /** Adds one, or changes the one called `replaces`. A `key` is stored encrypted and never comes back; `null` drops it. */
  save: call({ provider: providerSchema, key: key.nullish(), replaces: z.string().optional() }),
  remove: call({ name: z.string() }),
  /** Tries a provider without saving it. */
  test: call({ provider: providerSchema, key: key.optional() }).returns<AgentStatus>(),
  /** Looks at this computer's usual loopback ports. */
  findLocal: call({}).returns<FoundServer[]>(),
};
