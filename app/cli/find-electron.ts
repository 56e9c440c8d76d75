import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import manifest from '../../package.json' with { type: 'json' };

const DOWNLOAD_TIMEOUT_MS = 180_000;

export function hasDisplay(env: NodeJS.ProcessEnv): boolean {
  if (process.platform === 'linux') return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  return !env.SSH_CONNECTION;
}

/**
 * Electron's executable, downloaded on first use. An installed `relevo` keeps it in the user's cache, because its own
 * folder may belong to root. Importing the package would download it too, but with no time limit.
 */
export async function findElectron(checkout: string | undefined, onDownload: () => void): Promise<string | undefined> {
  const { ELECTRON_EXECUTABLE, XDG_CACHE_HOME } = process.env;
  if (ELECTRON_EXECUTABLE) return ELECTRON_EXECUTABLE;
  const version = manifest.devDependencies.electron;
  const prefix =
    checkout ?? join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'relevo', `electron-${version.replace('^', '')}`);
  const folder = join(prefix, 'node_modules/electron');
  if (!executableIn(folder)) {
    onDownload();
    // From the home folder, so that no project's .npmrc can choose the registry.
    const attempt = execa({ cwd: homedir(), stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS, reject: false });
    if (!checkout) await attempt('npm', ['install', '--prefix', prefix, '--fetch-retries=0', `electron@${version}`]);
    await attempt(process.execPath, [join(folder, 'install.js')]);
  }
  return executableIn(folder);
}

function executableIn(folder: string): string | undefined {
  const pointer = join(folder, 'path.txt');
  const executable = existsSync(pointer) && join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return executable && existsSync(executable) ? executable : undefined;
}
