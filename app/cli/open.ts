import { execa } from 'execa';
import type { Language } from '#shared/messages/catalog.ts';
import { noticeText, type Notice } from '#shared/notices/notice.ts';
import { BUILD_FOLDER, installation } from '../installation.ts';
import { findElectron, hasDisplay } from './find-electron.ts';

/** Electron dies this soon when it lacks a system library, or when the system does not allow its sandbox. */
const START_MS = 10_000;

/** `relevo`: the desktop window, or else the same app in the browser. It resolves when the app has ended. */
export async function open(language: Language): Promise<void> {
  const say = (notice: Notice): void => console.error(noticeText(notice, language));
  const obstacle = await runWindow(() => say({ code: 'downloadingElectron' }));
  if (!obstacle) return;
  const { serve } = await import('./serve.ts');
  say(obstacle);
  await serve({ onListening: ({ oneTimeUrl }) => hasDisplay(process.env) && openBrowser(oneTimeUrl) });
}

/** Resolves once the window has closed, or with the reason why there can be none. */
async function runWindow(onDownload: () => void): Promise<Notice | undefined> {
  if (!hasDisplay(process.env)) return { code: 'noDisplay' };
  const electron = await findElectron(installation().checkout, onDownload);
  if (!electron) return { code: 'noElectron' };
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { failed, signal, durationMs, exitCode } = await execa(electron, [...flags, BUILD_FOLDER], {
    // An editor's terminal may set it, and Electron would then be a plain Node.
    env: { ELECTRON_RUN_AS_NODE: undefined },
    stdio: 'inherit',
    windowsHide: false,
    reject: false,
  });
  if (!failed || signal === 'SIGINT' || signal === 'SIGTERM') return undefined;
  if (durationMs < START_MS) return { code: 'electronFailed' };
  process.exitCode = exitCode ?? 1;
  return undefined;
}

/** If this fails, the address is still on the screen. */
function openBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : process.platform === 'win32' ? 'explorer' : 'xdg-open';
  void execa(opener, [url], { stdio: 'ignore', detached: true, cleanup: false, reject: false });
}
