import { once } from 'node:events';
import { createServer } from 'node:http';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { openLocalChat, openScriptedChat, sandboxForTest } from '#e2e/support/local-chat.ts';
import { findLocalServers } from './find-servers.ts';
import { connectionFailure } from './failure.ts';

async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
const reply =
  (status, body, type = 'application/json') =>
  (_request, response) =>
    response.writeHead(status, { 'content-type': type }).end(body);
const routes = (bodies) => (request, response) =>
  reply(bodies[request.url] ? 200 : 404, JSON.stringify(bodies[request.url] ?? {}))(request, response);
const inspect = async (provider, options) => (await openLocalChat(sandboxForTest(), provider, options)).status;

test.each([
  ['hangs up', (request) => request.socket.destroy(), 'serverDown'],
  ['never answers', () => {}, 'serverSlow'],
  ['sends a page', reply(200, '<!doctype html><p>Welcome', 'text/html'), 'serverSentHtml'],
  ['is a proxy without its server', reply(502, '<html>Bad gateway', 'text/html'), 'serverDown'],
  ['is another API', reply(200, '{"ok":true}'), 'serverNotCompatible'],
  ['has no such route', reply(404, '{}'), 'serverNotCompatible'],
  ['is still loading', reply(503, '{"error":{"message":"Loading model"}}'), 'serverError'],
  ['has no models', routes({ '/v1/models': { data: [] } }), 'serverHasNoModels'],
])('a server that %s is unreachable, with the cause', async (_what, handler, code) => {
  expect(await inspect({ baseUrl: await serve(handler) })).toMatchObject({ state: 'unreachable', notices: [{ code }] });
});

test('a missing, wrong or unsendable key is signed out, and is never quoted', async () => {
  const { server } = await openScriptedChat({ key: 'right' });
  const baseUrl = server.url;
  const statuses = [
    await inspect({ baseUrl }),
    await inspect({ baseUrl }, { storedKey: 'sk-wrong' }),
    await inspect({ baseUrl }, { storedKey: 'sk-two\nlines' }),
    await inspect({ baseUrl, keyVariable: 'sk-pasted-here' }),
  ];
  expect(statuses.map(({ state, notices }) => `${state} ${notices[0].code}`)).toEqual([
    'signed-out serverKeyNeeded',
    'signed-out serverKeyRefused',
    'signed-out serverKeyRefused',
    'signed-out serverKeyVariableUnset',
  ]);
  expect(JSON.stringify(statuses)).not.toContain('sk-');
});

test('a configured model is listed and the default, even on a server without a list', async () => {
  const { status } = await openScriptedChat({ settings: { model: 'local-small' } });
  expect(status.models.map(({ id, isDefault, efforts }) => [id, isDefault, efforts.length])).toEqual([
    ['local-small', true, 2],
    ['local-large', false, 3],
  ]);
  expect(await inspect({ baseUrl: await serve(reply(404, '{}')), model: 'mine' })).toMatchObject({
    state: 'ready',
    models: [{ id: 'mine', isDefault: true }],
  });
});

test('each capability says where it comes from, and a configured window never enlarges the announced one', async () => {
  const capabilities = { vision: false, efforts: ['auto', 'max'], window: 64_000 };
  const { status } = await openScriptedChat({ settings: { capabilities } });
  expect(status.models[0]).toMatchObject({
    efforts: ['max'],
    capabilities: {
      tools: { source: 'detected', value: true },
      vision: { source: 'configured', value: false },
      window: { source: 'configured', value: 64_000 },
    },
  });
  expect(status.models[1].capabilities.window).toEqual({ source: 'detected', value: 32_000 });
});

test('servers are found by kind, each with its own name, and other ports are passed over', async () => {
  const shapes = ['llama.cpp', 'llama.cpp', 'ollama', 'openrouter', 'gemini', 'plain'];
  const urls = [];
  for (const shape of shapes) urls.push((await openScriptedChat({ shape })).server.url);
  urls.push(
    await serve(routes({ '/v1/models': { data: [{ id: 'm' }] }, '/api/v1/models': { models: [{ key: 'm' }] } })),
    await serve(routes({ '/v1/models': { data: [{ id: 'm', owned_by: 'vllm' }] } })),
    await serve(reply(200, '<html>', 'text/html')),
  );
  const ports = urls.map((url) => Number(new URL(url).port));
  const found = await findLocalServers(ports);
  expect(found.map(({ name }) => name)).toEqual([
    'llama-cpp',
    `llama-cpp-${ports[1]}`,
    'ollama',
    'openrouter',
    'gemini',
    'local',
    'lm-studio',
    'vllm',
  ]);
  expect(found[0]).toMatchObject({ baseUrl: `${urls[0]}/v1`, models: ['local-large', 'local-small'] });
});

test("fetch's own timeout reads as a slow server", () => {
  const cause = Object.assign(new Error('Body Timeout Error'), { name: 'BodyTimeoutError' });
  const origin = { provider: 'local', url: 'u' };
  const { failure } = connectionFailure(origin, new TypeError('terminated', { cause }), {
    code: 'serverDown',
    ...origin,
  });
  expect(failure).toMatchObject({ kind: 'outage', notice: { code: 'serverSlow' } });
});

test('inspecting does not load the AI SDK, and opening a session does', async () => {
  const { server, sandbox } = await openScriptedChat();
  const script = `
    import { registerHooks } from 'node:module';
    let loaded = false;
    registerHooks({ resolve: (name, context, next) => ((loaded ||= /^(ai$|@ai-sdk)/.test(name)), next(name, context)) });
    const { createLocalAgent } = await import(${JSON.stringify(new URL('local-agent.ts', import.meta.url))});
    const agent = createLocalAgent({ env: {} }, { provider: { name: 'local', baseUrl: '${server.url}' }, storedKey() {} });
    console.log((await agent.inspect()).state, loaded);
    agent.open({});
    process.on('exit', () => console.log(loaded));`;
  const { stdout } = await execa('node', ['--input-type=module', '-e', script], { env: sandbox.env, extendEnv: false });
  expect(stdout).toBe('ready false\ntrue');
});
