import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findLocalServers } from '#app/agents/local/find-servers.ts';
import { openLocalChat, sandboxForTest } from '../support/local-chat.ts';
import { realProgram, startRealServer } from './real-server.ts';
import { ANSWER, THOUGHT, tinyModel, TRAINED_WINDOW } from './tiny-model.ts';

const detected = (value) => ({ source: 'detected', value });

async function startLlama(context, args) {
  const program = realProgram('llama-server', context);
  const sandbox = sandboxForTest();
  mkdirSync(join(sandbox.root, 'models'));
  writeFileSync(join(sandbox.root, 'models/tiny.gguf'), tinyModel());
  sandbox.write(join(sandbox.project, 'README.md'), 'The heron.\n');
  const baseUrl = await startRealServer(sandbox, '/health', (port) => ({
    command: [program, '--host', '127.0.0.1', '--port', String(port), '-t', '1', '--offline', '--no-ui', ...args],
  }));
  return { sandbox, baseUrl };
}

test('llama-server is discovered, thinks, calls a tool and answers', async (context) => {
  const { sandbox, baseUrl } = await startLlama(context, [
    '-m',
    'models/tiny.gguf',
    '-a',
    'tiny',
    '-c',
    '16384',
    '-np',
    '2',
  ]);
  expect(await findLocalServers([Number(new URL(baseUrl).port)])).toEqual([
    { name: 'llama-cpp', baseUrl: `${baseUrl}/v1`, models: ['tiny'] },
  ]);
  const chat = await openLocalChat(sandbox, { baseUrl });
  expect(chat.status.models[0].capabilities).toMatchObject({
    tools: detected(true),
    thinking: detected(true),
    vision: detected(false),
    window: detected(8192),
    maximumWindow: detected(TRAINED_WINDOW),
  });

  const { outcome, host } = await chat.run();
  expect([outcome, host.thinking, host.text, host.notices]).toEqual([{ status: 'done' }, THOUGHT, ANSWER, []]);
  expect(host.eventsOf('tool-end')).toMatchObject([{ output: 'The heron.', failed: false }]);
  expect(host.eventsOf('context').at(-1).window).toMatchObject({ tokens: 8192, source: 'announced' });

  // The server's own overflow, since a first message is only estimated. The session outlives it.
  await chat.reopen({ resume: undefined });
  expect((await chat.run({ text: 'x'.repeat(9000) })).outcome).toMatchObject({
    failure: { kind: 'context-overflow', notice: { code: 'serverWindowExceeded' } },
  });
  expect((await chat.run()).host.text).toBe(ANSWER);
});

test("the key, the thinking switch and the effort reach llama-server's template", async (context) => {
  const storedKey = 'a-key-for-this-test';
  const { sandbox, baseUrl } = await startLlama(context, [
    '-m',
    'models/tiny.gguf',
    '-c',
    '8192',
    '--api-key',
    storedKey,
  ]);
  expect((await openLocalChat(sandbox, { baseUrl }, { storedKey: 'wrong' })).status.state).toBe('signed-out');

  const promptSize = async (effort) => {
    const chat = await openLocalChat(sandbox, { baseUrl, thinking: false }, { storedKey });
    const { host } = await chat.run({ effort });
    expect([host.thinking, host.text]).toEqual(['', ANSWER]);
    return host.eventsOf('context')[0].used;
  };
  expect((await promptSize('xhigh')) - (await promptSize('low'))).toBe('xhigh'.length - 'low'.length);
});

test('a router loads a model for a turn, never for an inspection', async (context) => {
  const { sandbox, baseUrl } = await startLlama(context, ['--models-dir', 'models', '-c', '8192']);
  const chat = await openLocalChat(sandbox, { baseUrl });
  expect(chat.status.models).toMatchObject([{ id: 'tiny', capabilities: { window: { source: 'unknown' } } }]);
  expect((await (await fetch(`${baseUrl}/v1/models`)).json()).data[0].status.value).toBe('unloaded');

  const { outcome, host } = await chat.run();
  expect([outcome, host.text, host.notices]).toEqual([{ status: 'done' }, ANSWER, []]);
  expect(host.eventsOf('activity')[0].activity).toEqual({ kind: 'loading-model' });
  expect(host.eventsOf('context')[0].window.tokens).toBe(8192);
});
