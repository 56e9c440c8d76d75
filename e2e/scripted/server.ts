import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import type { ModelRequest, RawReply, Refusal, Reply, Responder, Stream } from './script.ts';

export interface HttpCall {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingMessage['headers'];
  body: unknown;
}

/** One server-sent event, framed. `delta` marks those that carry a piece of a move; `last`, of the last move. */
export interface Frame {
  data: string;
  delta?: { last: boolean };
}

/** One model API's wire format. */
export interface Dialect {
  /** Undefined when the call is not a model request. */
  parse(call: HttpCall): Omit<ModelRequest, 'at' | 'headers' | 'body'> | undefined;
  /** Frames, or a whole reply when the request did not ask for a stream. */
  render(stream: Stream, request: ModelRequest): Iterable<Frame> | RawReply;
  refuse(refusal: Refusal, request: ModelRequest): RawReply;
  /** Answers whatever is not a model request. Undefined is a 404. */
  serve?(call: HttpCall): RawReply | undefined;
}

export interface ScriptedServer {
  readonly url: string;
  readonly requests: ModelRequest[];
  /** The requests of kind `turn`. */
  readonly turns: ModelRequest[];
  readonly otherCalls: HttpCall[];
  /** Queues one reply for each coming turn request. */
  script(...replies: (Reply | Responder)[]): void;
  /** Answers once the queue is empty, and every request that is not a turn. */
  respond: Responder;
  close(): Promise<void>;
}

const DECODERS: Record<string, (bytes: Buffer) => Buffer> = { gzip: gunzipSync, zstd: zstdDecompressSync };

export async function startScriptedServer(dialect: Dialect): Promise<ScriptedServer> {
  const queue: (Reply | Responder)[] = [];

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const at = performance.timeOrigin + performance.now();
    const call = await readCall(incoming);
    const parsed = dialect.parse(call);
    if (!parsed) {
      scripted.otherCalls.push(call);
      return sendWhole(response, dialect.serve?.(call) ?? { status: 404, body: { error: { message: 'Not found' } } });
    }
    const request: ModelRequest = { ...parsed, at, headers: call.headers, body: call.body };
    scripted.requests.push(request);
    const next = (request.kind === 'turn' ? queue.shift() : undefined) ?? scripted.respond;
    const reply = spellOut(typeof next === 'function' ? await next(request) : next);
    if ('status' in reply) return sendWhole(response, reply);
    if ('refuse' in reply) return sendWhole(response, dialect.refuse(reply.refuse, request));
    const rendered = dialect.render(reply, request);
    return 'status' in rendered ? sendWhole(response, rendered) : sendStream(response, rendered, reply);
  }

  const server = createServer({ noDelay: true }, (incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      // An agent that is stopped or killed hangs up mid-request. Anything else is a fault in the script.
      if (!incoming.readableAborted) throw error;
    });
  });
  // Codex tries a WebSocket first, and only this status makes it fall back at once.
  server.on('upgrade', (_request, socket) => {
    socket.on('error', () => socket.destroy()).end('HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const scripted: ScriptedServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    get turns() {
      return this.requests.filter((request) => request.kind === 'turn');
    },
    otherCalls: [],
    script: (...replies) => queue.push(...replies),
    respond: () => 'Done.',
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return scripted;
}

/** A text in the pieces that a stream sends it in. */
export function deltasOf(text: string, { deltaSize }: Stream): string[] {
  return text.match(deltaSize ? new RegExp(`.{1,${deltaSize}}`, 'gsu') : /\S+\s*|\s+/g) ?? [];
}

async function readCall(incoming: IncomingMessage): Promise<HttpCall> {
  const bytes = await buffer(incoming);
  const text = (DECODERS[incoming.headers['content-encoding'] ?? '']?.(bytes) ?? bytes).toString();
  const url = new URL(incoming.url ?? '/', 'http://127.0.0.1');
  const isJson = text !== '' && incoming.headers['content-type']?.includes('json');
  return {
    method: incoming.method ?? 'GET',
    path: url.pathname,
    query: url.searchParams,
    headers: incoming.headers,
    body: isJson ? JSON.parse(text) : text,
  };
}

function spellOut(reply: Reply): Stream | { refuse: Refusal } | RawReply {
  if (typeof reply === 'string') return { moves: [{ say: reply }] };
  return Array.isArray(reply) ? { moves: reply } : reply;
}

function sendWhole(response: ServerResponse, { status, body, headers }: RawReply): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

async function sendStream(response: ServerResponse, frames: Iterable<Frame>, stream: Stream): Promise<void> {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  let deltaIndex = 0;
  for (const { data, delta } of frames) {
    if (delta) await stream.pace?.(deltaIndex++);
    if (response.destroyed) return;
    if (stream.cut && delta?.last) {
      response.write(data, () => stream.cut === 'drop' && response.socket?.end());
      return;
    }
    response.write(data);
  }
  response.end();
}
