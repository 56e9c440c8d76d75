import { join } from 'node:path';
import { createCore } from '../core.ts';
import { BUILD_FOLDER } from '../installation.ts';
import { startWebServer, type WebServer } from '../web/server.ts';
import { commandHost } from './host.ts';

/** By then the agents' libraries have usually been loaded. */
const LOADED_MILLISECONDS = 10_000;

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
    setTimeout(holdYoungHeap, LOADED_MILLISECONDS).unref();
    await stopped;
    await server.close();
  } finally {
    await core.close();
  }
}

/**
 * V8 doubles its space for new objects as a process ages, to 64 MiB beside a heap of 22. This stops it. It is not done at
 * the start, because a change of flags makes V8 compile cached code again.
 */
function holdYoungHeap(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1');
}
