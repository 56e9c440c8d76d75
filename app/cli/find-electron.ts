import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { execa } from 'execa';

const DOWNLOAD_TIMEOUT_MS = 180_000;

export function hasDisplay(env: NodeJS.ProcessEnv): boolean {
  if (process.platform === 'linux') return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  return !env.SSH_CONNECTION;
}

/**
 * Electron's executable, which its package downloads on first use. Importing the package would do the same, but with
 * no time limit, and with a stack trace when it fails.
 */
export async function findElectron(env: NodeJS.ProcessEnv, onDownload: () => void): Promise<string | undefined> {
  if (env.ELECTRON_EXECUTABLE) return env.ELECTRON_EXECUTABLE;
  const folder = packageFolder();
  if (!folder) return undefined;
  if (!downloadedIn(folder)) {
    onDownload();
    await execa(process.execPath, [join(folder, 'install.js')], { timeout: DOWNLOAD_TIMEOUT_MS, reject: false });
  }
  return downloadedIn(folder);
}

/** Electron is an optional dependency. */
function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron'));
  } catch {
    return undefined;
  }
}

function downloadedIn(folder: string): string | undefined {
  const pointer = join(folder, 'path.txt');
  const executable = existsSync(pointer) && join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return executable && existsSync(executable) ? executable : undefined;
}
