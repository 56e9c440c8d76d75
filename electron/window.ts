import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen, shell } from 'electron';
import { BUILD_FOLDER } from '#app/installation.ts';
import type { Memory } from './memory.ts';
import { PAGE_URL } from './page.ts';

const SMALLEST = { width: 900, height: 600 };
const FIRST_SIZE = { width: 1360, height: 860, maximized: false };

/** `--color-canvas` in renderer/styles.css. It shows until the page has painted, and while the window is resized. */
const CANVAS = { light: '#ffffff', dark: '#131417' };

export function openWindow(memory: Memory): BrowserWindow {
  const { width, height, maximized } = memory.get('size', FIRST_SIZE);
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    minWidth: SMALLEST.width,
    minHeight: SMALLEST.height,
    backgroundColor: nativeTheme.shouldUseDarkColors ? CANVAS.dark : CANVAS.light,
    autoHideMenuBar: true,
    show: false,
    webPreferences: { preload: join(BUILD_FOLDER, 'main/preload.cjs'), sandbox: true, contextIsolation: true },
  });
  // Any sooner, the system would paint the window in its own colour while the core starts.
  window.webContents.once('dom-ready', () => {
    if (maximized) window.maximize();
    window.show();
  });
  window.on('close', () => {
    const bounds = window.getNormalBounds();
    try {
      memory.set('size', { width: bounds.width, height: bounds.height, maximized: window.isMaximized() });
    } catch (error) {
      // A full disk must not keep the window from closing.
      console.error(error);
    }
  });

  window.webContents.on('will-navigate', (event, url) => {
    if (url === PAGE_URL) return;
    event.preventDefault();
    openInBrowser(url);
  });
  window.webContents.setWindowOpenHandler(({ url }) => {
    openInBrowser(url);
    return { action: 'deny' };
  });
  window.loadURL(PAGE_URL).catch(console.error);
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
}

/** Any other scheme could start a program. Chromium has already normalised the URL. */
function openInBrowser(url: string): void {
  if (/^(https?|mailto):/.test(url)) shell.openExternal(url).catch(console.error);
}
