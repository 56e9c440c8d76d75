import { join } from 'node:path';
import { createCore } from '../core.ts';
import { BUILD_FOLDER } from '../installation.ts';
import { startWebServer, type WebServer } from '../web/server.ts';
import { commandHost } from './host.ts';

/** `relevo serve`. It resolves after a signal to stop, once every child has ended. */
export async function serve({
  port = 0,
  onListening,
}: {
  port?: number;
  onListening?: (server: WebServer) => void;
}): Promise<void> {
  // These stay on, because npm and a terminal each send their own Ctrl+C, and the second must not cut the closing short.
  const stopped = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const core = createCore(commandHost());
  try {
    const server = await startWebServer({ router: core.router, pageFolder: join(BUILD_FOLDER, 'renderer'), port });
    console.log(server.url);
    onListening?.(server);
    await stopped;
    await server.close();
  } finally {
    await core.close();
  }
}
