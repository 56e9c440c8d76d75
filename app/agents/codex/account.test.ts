import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledCodexModels, signInToCodex } from '#e2e/support/codex.ts';
import { codexBench } from './test-bench.ts';

const ids = (status) => status.models.map((model) => model.id);
const defaultOf = (status) => status.models.find((model) => model.isDefault)?.id;

test('a signed-out Codex sends nothing, and a login made elsewhere is noticed', async () => {
  const { agent, sandbox, server, open } = await codexBench({ account: 'signed-out' });
  const status = await agent.inspect();
  expect(status).toMatchObject({ state: 'signed-out', notices: [{ code: 'codexSignedOut' }] });
  expect((await (await open({ status })).run()).outcome).toMatchObject({ failure: { kind: 'signed-out' } });
  expect(server.requests).toEqual([]);

  signInToCodex(sandbox, 'api-key');
  const signedIn = await agent.inspect();
  expect(signedIn).toMatchObject({ state: 'ready', billing: { kind: 'api-key' }, modelsStale: false, notices: [] });
  const efforts = signedIn.models.flatMap((model) => model.efforts);
  expect(efforts).toContain('high');
  expect(efforts.filter((effort) => effort === 'ultra' || effort === 'persistent')).toEqual([]);
});

test("a ChatGPT account gives its plan, its limits and its own list, whatever config.toml's model", async () => {
  const { agent, server } = await codexBench({ account: 'chatgpt', contrarySettings: true });
  server.listModels(['gpt-5.5', 'gpt-6-sol', 'gpt-5.6-luna']);
  const status = await agent.inspect();
  expect(status).toMatchObject({ billing: { kind: 'subscription', plan: 'plus' }, modelsStale: false });
  expect(status.usageWindows).toMatchObject([
    { minutes: 300, used: 0.25 },
    { minutes: 10_080, used: 0.1 },
  ]);
  expect([ids(status), defaultOf(status)]).toEqual([['gpt-5.5', 'gpt-6-sol', 'gpt-5.6-luna'], 'gpt-5.5']);

  server.listModels('failing');
  expect(await agent.inspect()).toMatchObject({ state: 'ready', modelsStale: true });
});

test('an unreachable ChatGPT backend is not a sign-out', async () => {
  const { agent, server } = await codexBench({ account: 'chatgpt' });
  server.listModels('failing');
  server.backendDown = true;
  const status = await agent.inspect();
  expect(status).toMatchObject({ state: 'ready', modelsStale: true });
  expect(status.billing).toEqual({ kind: 'subscription' });
});

test('an expired ChatGPT login fails as signed out, and the process is replaced', async () => {
  const { server, open } = await codexBench({ account: 'chatgpt' });
  const { run, session } = await open();
  server.respond = () => ({ refuse: 'signed-out' });
  expect((await run()).outcome).toMatchObject({ failure: { kind: 'signed-out' } });
  expect(session.usable).toBe(false);
});

test("the user's own catalog is named, with the default that it sets", async () => {
  const { agent, sandbox, configure } = await codexBench();
  const models = bundledCodexModels(sandbox).filter(({ slug }) => slug === 'gpt-5.5');
  const path = sandbox.write(join(sandbox.home, 'catalog.json'), { models });
  configure(`model_catalog_json = "${path}"`);
  expect((await agent.inspect()).notices).toEqual([{ code: 'codexOwnCatalog', path, model: 'GPT-5.5' }]);
});

test.each([
  ['is not TOML', 'model = = 1', 'config.toml:1'],
  ['has a value of the wrong type', 'model = 5', '`model`'],
  ['names a provider that does not exist', 'model_provider = "nowhere"', 'nowhere'],
  ['names a catalog that does not exist', 'model_catalog_json = "/nowhere.json"', 'No such file'],
])('a config.toml that %s is reported, and nothing is sent', async (_fault, line, cause) => {
  const { agent, server, settings, configure, open } = await codexBench();
  const status = await agent.inspect();
  settings.choice = 'own';
  configure(line);
  const notice = { code: 'codexConfigBroken', detail: expect.stringContaining(cause) };
  expect(await agent.inspect()).toMatchObject({ state: 'unreachable', notices: [notice] });
  expect((await (await open({ status })).run()).outcome).toMatchObject({ failure: { notice } });
  expect(server.requests).toEqual([]);
});

test('a wrong path and a release with no app-server each get their own state', async () => {
  const { agent, sandbox, settings } = await codexBench();
  settings.path = join(sandbox.bin, 'old-codex');
  expect(await agent.inspect()).toMatchObject({ state: 'missing', notices: [{ code: 'codexPathWrong' }] });
  chmodSync(sandbox.write(settings.path, '#!/bin/sh\n[ "$1" = --version ] && echo codex-cli 0.20.0\n'), 0o755);
  expect(await agent.inspect()).toMatchObject({ state: 'outdated', version: '0.20.0' });
});

test('nothing is sent until the user chooses between their provider and OpenAI, and then only to that one', async () => {
  const { agent, server, settings, configure, open } = await codexBench({ account: 'chatgpt' });
  configure(
    'model_provider = "mine"\nmodel = "qwen"\nmodel_reasoning_effort = "xhigh"',
    `[model_providers.mine]\nname = "My server"\nbase_url = "${server.url}/mine"\nhttp_headers = { x-provider = "mine" }`,
  );
  expect((await agent.inspect()).ownProvider).toEqual({ name: 'My server', choice: undefined });
  const { outcome } = await (await open()).run();
  expect(outcome).toMatchObject({ failure: { notice: { code: 'codexChooseProvider', name: 'My server' } } });
  expect(server.requests).toEqual([]);
  // Signed in to ChatGPT, Codex asks its configured provider for a list of models as it starts.
  for (const { method, path, headers } of server.otherCalls) {
    expect([method, path, headers.authorization]).toEqual(['GET', '/mine/models', undefined]);
  }

  settings.choice = 'own';
  const status = await agent.inspect();
  expect([ids(status), defaultOf(status)]).toEqual([['qwen'], 'qwen']);
  expect(status.billing).toEqual({ kind: 'third-party', name: 'My server' });
  const own = await open({ status });
  const { host } = await own.run();
  expect(server.turns).toMatchObject([{ model: 'qwen', effort: undefined, headers: { 'x-provider': 'mine' } }]);
  expect(server.turns[0].headers.authorization).toBeUndefined();

  settings.choice = 'default';
  expect(own.session.usable).toBe(false);
  await own.session.close();
  expect((await agent.inspect()).billing).toEqual({ kind: 'subscription', plan: 'plus' });
  const resumed = await (await open({ resume: host.resume })).run();
  expect(resumed.outcome).toMatchObject({ failure: { kind: 'session-lost' } });
  const openai = await open();
  await openai.run();
  expect(server.turns[1].model).toBe(openai.models[0].id);
  expect(server.turns[1].headers['x-provider']).toBeUndefined();
});
