import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from './connection.ts';

async function askServerThatHangsUp(times) {
  let requests = 0;
  const server = createServer((request, response) =>
    ++requests <= times ? request.socket.destroy() : response.end('{"ok":true}'),
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const connection = new Connection({ name: 'local', baseUrl }, undefined, new AbortController().signal);
  const answer = await connection.json(`${baseUrl}/models`).catch((error) => error.failure.kind);
  return { answer, requests };
}

test('a connection that is closed before any answer is made again, once', async () => {
  expect(await askServerThatHangsUp(1)).toEqual({ answer: { ok: true }, requests: 2 });
  expect(await askServerThatHangsUp(2)).toEqual({ answer: 'outage', requests: 2 });
});
