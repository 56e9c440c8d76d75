import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createRouterClient } from '@orpc/server';
import { app, dialog, nativeTheme } from 'electron';
import { createCore, type Core } from '#app/core.ts';
import { dataFolder } from '#app/data-folder.ts';
import { languageOf, type Language } from '#shared/messages/catalog.ts';
import { desktopMessages } from '#shared/messages/desktop.ts';
import { noticeOf, noticeText } from '#shared/notices/notice.ts';
import { desktopHost } from './host.ts';
import { answerWindow } from './ipc.ts';
import { adoptLoginPath } from './login-path.ts';
import { openMemory, type Memory } from './memory.ts';
import { addContextMenu, setMenu } from './menu.ts';
import { registerPageScheme, servePage } from './page.ts';
import { bringToFront, openWindow } from './window.ts';

async function start(): Promise<void> {
  // The instance lock is kept in userData, so there is one window for each data folder.
  const userData = join(dataFolder(process.env), 'desktop');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock()) return app.quit();

  // Windows shows notifications only under the installer's id: `appId` in electron-builder.yml.
  if (process.platform === 'win32') app.setAppUserModelId('app.relevo.desktop');
  registerPageScheme();
  const memory = openMemory();
  const pathIsSet = adoptLoginPath(process.env, memory);
  await app.whenReady();

  nativeTheme.themeSource = memory.get('theme', 'system');
  setMenu(systemLanguage());
  servePage();
  const window = openWindow(memory);
  addContextMenu(window);
  app.on('second-instance', () => bringToFront(window));

  const starting = pathIsSet.then(() => createCore(desktopHost(window)));
  answerWindow(window, starting);
  const core = await starting;
  app.once('will-quit', (event) => {
    event.preventDefault();
    void core.close().finally(() => app.exit());
  });
  followPreferences(core, memory).catch(console.error);
}

/** Keeps the native parts, which the page cannot reach, in the user's language and theme. */
async function followPreferences(core: Core, memory: Memory): Promise<void> {
  let menuLanguage = systemLanguage();
  for await (const { preferences } of await createRouterClient(core.router).app.watch({})) {
    const { language = systemLanguage(), theme } = preferences;
    if (language !== menuLanguage) setMenu((menuLanguage = language));
    if (theme !== nativeTheme.themeSource) memory.set('theme', (nativeTheme.themeSource = theme));
  }
}

function systemLanguage(): Language {
  return languageOf(app.getLocale());
}

// Not awaited: Electron gets ready only once this module has finished.
start().catch(async (error: unknown) => {
  console.error(error);
  await app.whenReady();
  const language = systemLanguage();
  dialog.showErrorBox(desktopMessages[language].cannotStart, noticeText(noticeOf(error), language));
  app.exit(1);
});
