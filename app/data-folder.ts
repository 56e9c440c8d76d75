import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export function homeFolder(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) ?? homedir();
}

/** Where preferences, profiles, providers and transcripts live, for the desktop app and the command alike. */
export function dataFolder(env: NodeJS.ProcessEnv): string {
  if (env.RELEVO_HOME) return resolve(env.RELEVO_HOME);
  const home = homeFolder(env);
  if (process.platform === 'win32') return join(env.APPDATA ?? join(home, 'AppData/Roaming'), 'Relevo');
  if (process.platform === 'darwin') return join(home, 'Library/Application Support/Relevo');
  return join(env.XDG_DATA_HOME || join(home, '.local/share'), 'relevo');
}
