import { join } from 'node:path';
import { z } from 'zod';
import { LANGUAGES } from '#shared/messages/catalog.ts';
import type { Preferences } from '#shared/views.ts';
import type { Host } from '../host.ts';
import { SettingsFile } from './settings-file.ts';
import { explain } from './text-files.ts';

const word = z.string().trim().toLowerCase();
const schema = z.object({
  language: word.pipe(z.enum(LANGUAGES)).optional(),
  theme: word.pipe(z.enum(['system', 'light', 'dark'])).default('system'),
  notifications: z.boolean().default(true),
  agentPaths: z.object({ claude: z.string().optional(), codex: z.string().optional() }).default({}),
  codexProvider: word.pipe(z.enum(['own', 'default'])).optional(),
  editor: z.string().optional(),
  lastChat: z.string().optional(),
}) satisfies z.ZodType<Preferences>;

/** Read like any settings file, and written through the host's store, which most commands then never have to load. */
export class PreferencesFile extends SettingsFile<Preferences> {
  readonly #home: string;
  readonly #host: Host;

  constructor(home: string, host: Host) {
    super(join(home, 'preferences.json'), schema);
    this.#home = home;
    this.#host = host;
  }

  async set(changes: Partial<Preferences>): Promise<void> {
    const openStore = await this.#host.loadSettingsStore();
    const deserialize = (text: string): Record<string, unknown> => JSON.parse(text.trim()) as Record<string, unknown>;
    const options = { cwd: this.#home, configName: 'preferences', configFileMode: 0o600, deserialize };
    const write = (text: string): void => {
      try {
        openStore(options).store = deserialize(text);
      } catch (error) {
        throw explain(error, 'fileUnwritable', this.path);
      }
    };
    this.update((current) => ({ ...current, ...changes }), write);
  }
}
