import type { ClientContext, ClientLink } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import { DESKTOP_MESSAGES, DESKTOP_SCHEME } from '#shared/transport.ts';

export const inDesktopWindow = location.protocol === `${DESKTOP_SCHEME}:`;

/** The window's link to the main process. It cannot drop: the page does not outlive the process. */
export function desktopLink(): ClientLink<ClientContext> {
  const { port1, port2 } = new MessageChannel();
  window.postMessage(DESKTOP_MESSAGES.connect, location.origin, [port2]);
  port1.start();
  return new RPCLink({ port: port1 });
}

/** For a notification's click. `window.focus()` raises a browser's tab, but not a minimised desktop window. */
export function focusWindow(): void {
  if (inDesktopWindow) window.postMessage(DESKTOP_MESSAGES.focus, location.origin);
  else window.focus();
}
