import { RPCHandler } from '@orpc/server/message-port';
import { ipcMain, type BrowserWindow, type IpcMainEvent } from 'electron';
import type { Core } from '#app/core.ts';
import { DESKTOP_MESSAGES } from '#shared/transport.ts';
import { PAGE_URL } from './page.ts';
import { bringToFront } from './window.ts';

/** The only use of raw IPC. Every call goes over the port that the page sends, and the contract validates it. */
export function answerWindow(window: BrowserWindow, core: Promise<Core>): void {
  function listen(channel: string, listener: (event: IpcMainEvent) => void): void {
    ipcMain.on(channel, (event) => {
      if (window.isDestroyed()) return;
      const { mainFrame } = window.webContents;
      if (event.senderFrame === mainFrame && mainFrame.url.startsWith(PAGE_URL)) listener(event);
    });
  }

  listen(DESKTOP_MESSAGES.focus, () => bringToFront(window));
  listen(DESKTOP_MESSAGES.connect, ({ ports: [port] }) => {
    if (!port) return;
    // The port holds the page's first calls until it is started.
    core.then(
      ({ router }) => {
        new RPCHandler(router).upgrade(port);
        port.start();
      },
      () => port.close(),
    );
  });
}
