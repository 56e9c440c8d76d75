import { ipcRenderer } from 'electron';
import { DESKTOP_MESSAGES } from '#shared/transport.ts';

// The page gets no Electron API. It posts to its own window, and a known message is passed on with its ports.
window.addEventListener('message', ({ source, data, ports }) => {
  const channel = Object.values(DESKTOP_MESSAGES).find((known) => known === data);
  if (source === window && channel) ipcRenderer.postMessage(channel, null, [...ports]);
});
