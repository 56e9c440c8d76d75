import Store from 'electron-store';
import type { Preferences } from '#shared/views.ts';

/** What the window needs before the core has started. */
export type Memory = Store<{
  size?: { width: number; height: number; maximized: boolean };
  theme?: Preferences['theme'];
  loginPath?: string;
}>;

export function openMemory(): Memory {
  // All of it can be found out again, so a damaged file is no reason not to start.
  return new Store({ name: 'window', clearInvalidConfig: true });
}
