import type Conf from 'conf';
import type { Options } from 'conf';
import type { Provider } from '#shared/providers.ts';
import type { PermissionMode } from '#shared/turns.ts';

/** What the core takes from the process that it runs in: the desktop app's, or the command's. */
export interface Host {
  env: NodeJS.ProcessEnv;
  version: string;
  /** Set when Relevo runs from its repository, whose own copies of the agents are the last resort. */
  checkout?: string;
  /** electron-store in the desktop app, and conf, its base, elsewhere. Both open the same file. */
  loadSettingsStore: () => Promise<(options: Options<Record<string, unknown>>) => Conf>;
  /** Flags of `relevo run`. They hold for this process alone, and nothing of them is saved. */
  overrides?: {
    providersFile?: string;
    provider?: Provider;
    contextLimit?: number;
    thinking?: boolean;
    mode?: PermissionMode;
  };
  desktop?: {
    pickFolder: () => Promise<string | undefined>;
    /** Undefined where the system has no keychain, so that a key is never stored in the clear. */
    keychain: () => { encrypt: (text: string) => string; decrypt: (sealed: string) => string } | undefined;
  };
}
