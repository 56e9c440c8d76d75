import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/ws';
import { WebSocketServer } from 'ws';
import { LIMITS } from '#shared/limits.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { SOCKET_PATH } from '#shared/transport.ts';
import { pageFiles } from './page-files.ts';

// An import would read every export, and some of them load Node's HTTP client: 40 ms and 9 MiB at each start.
const { createServer, STATUS_CODES } = process.getBuiltinModule('node:http');

export interface WebServer {
  /** Whoever has it can run commands as the user. */
  url: string;
  /** Leads to `url`, once. It is for a browser's command line, which other users of the computer can read. */
  oneTimeUrl: string;
  close(): Promise<void>;
}

interface Options {
  router: AnyRouter;
  pageFolder: string;
  /** 0 takes a free one. */
  port: number;
}

/** With any port, because an SSH tunnel arrives with its own. Any other name may have been rebound to this address. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

/** Room for the largest attachment in base64, and for one somewhat larger to reach the core and be told why not. */
const MAX_MESSAGE_BYTES = 2 * LIMITS.attachmentBytes;

export async function startWebServer({ router, pageFolder, port }: Options): Promise<WebServer> {
  const token = newSecret();
  let oneTimePath: string | undefined = `/open/${newSecret()}`;
  const findFile = pageFiles(pageFolder);

  /** The status that refuses the request, if any does. */
  function refusalOf(request: IncomingMessage): number | undefined {
    const { host = '', origin } = request.headers;
    // Programs other than browsers send no Origin, and cannot be made to call by a web page.
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) return 403;
    const { path, query } = targetOf(request);
    return path === SOCKET_PATH && !sameSecret(query.get('token') ?? '', token) ? 401 : undefined;
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<ServerResponse> {
    const refusal = refusalOf(request) ?? (request.method === 'GET' || request.method === 'HEAD' ? undefined : 405);
    if (refusal) return response.writeHead(refusal).end(STATUS_CODES[refusal]);
    const { path } = targetOf(request);
    if (path === SOCKET_PATH) return response.writeHead(204, { 'cache-control': 'no-store' }).end();
    if (oneTimePath && sameSecret(path, oneTimePath)) {
      oneTimePath = undefined;
      return response.writeHead(302, { location: `/?token=${token}` }).end();
    }
    const file = await findFile(path);
    return file ? response.writeHead(200, file.headers).end(file.body) : response.writeHead(404).end(STATUS_CODES[404]);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch(() => response.writeHead(500).end(STATUS_CODES[500]));
  });
  const sockets = new WebSocketServer({ noServer: true, path: SOCKET_PATH, maxPayload: MAX_MESSAGE_BYTES });
  const calls = new RPCHandler(router);

  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    const refusal = refusalOf(request);
    if (refusal) {
      socket.end(`HTTP/1.1 ${refusal} ${STATUS_CODES[refusal]}\r\nconnection: close\r\n\r\n`, () => socket.destroy());
      return;
    }
    sockets.handleUpgrade(request, socket, head, (client) => {
      // ws closes the connection after a bad or oversized frame. Unheard, the event would end the process.
      client.on('error', () => {});
      void calls.upgrade(client);
    });
  });

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new NoticeError({ code: 'portUnavailable', port, detail: error.code ?? error.message }, { cause: error });
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url: `${origin}/?token=${token}`,
    oneTimeUrl: origin + oneTimePath,
    async close() {
      for (const client of sockets.clients) client.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function targetOf({ url = '' }: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = '', query] = url.split('?', 2);
  return { path, query: new URLSearchParams(query) };
}

function newSecret(): string {
  return randomBytes(24).toString('hex');
}

function sameSecret(given: string, secret: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));
}
