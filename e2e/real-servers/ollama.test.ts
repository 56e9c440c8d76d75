import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openLocalChat, sandboxForTest } from '../support/local-chat.ts';
import { realProgram, startRealServer } from './real-server.ts';
import { ANSWER, OLLAMA_TEMPLATE, THOUGHT, tinyModel, TRAINED_WINDOW } from './tiny-model.ts';

const detected = (value) => ({ source: 'detected', value });

test('Ollama is discovered without loading, tells its active window, and completes a tool call', async (context) => {
  const program = realProgram('ollama', context);
  const sandbox = sandboxForTest();
  // Installed beside llama.cpp, Ollama would pick up that one's ggml, and crash on loading any model.
  const ownGgml = join(program, '../../lib/ollama/libggml-base.so.0');
  const preload = existsSync(ownGgml) ? { LD_PRELOAD: ownGgml } : {};
  const baseUrl = await startRealServer(sandbox, '/api/version', (port) => ({
    command: [program, 'serve'],
    env: { OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: '1', OLLAMA_CONTEXT_LENGTH: '8192', ...preload },
  }));
  expect((await openLocalChat(sandbox, { baseUrl })).status.notices).toMatchObject([{ code: 'serverHasNoModels' }]);

  writeFileSync(join(sandbox.root, 'tiny.gguf'), tinyModel());
  const modelfile = `FROM ./tiny.gguf\nTEMPLATE """${OLLAMA_TEMPLATE}"""\nPARAMETER num_thread 1\n`;
  await execa(program, ['create', 'tiny', '-f', sandbox.write(join(sandbox.root, 'Modelfile'), modelfile)], {
    env: { ...sandbox.env, OLLAMA_HOST: baseUrl },
    extendEnv: false,
  });
  sandbox.write(join(sandbox.project, 'README.md'), 'The heron.\n');

  const chat = await openLocalChat(sandbox, { baseUrl, model: 'tiny' });
  expect(chat.status.models).toHaveLength(1);
  expect(chat.status.models[0].capabilities).toMatchObject({
    tools: detected(true),
    thinking: detected(true),
    vision: detected(false),
    window: { source: 'unknown' },
    maximumWindow: detected(TRAINED_WINDOW),
  });
  expect(await (await fetch(`${baseUrl}/api/ps`)).json()).toEqual({ models: [] });

  const { outcome, host } = await chat.run();
  expect([outcome, host.thinking, host.text]).toEqual([{ status: 'done' }, THOUGHT, ANSWER]);
  expect(host.eventsOf('tool-end')).toMatchObject([{ output: 'The heron.', failed: false }]);
  expect(host.notices).toEqual([{ code: 'ollamaWindowSmall', model: 'tiny', tokens: 8192 }]);
  expect(host.eventsOf('context').at(-1).window).toMatchObject({ tokens: 8192, source: 'announced' });

  // Ollama would answer these with a 200, having dropped what did not fit. A first message is only estimated.
  const tooLong = { text: 'x'.repeat(9000) };
  expect((await chat.run(tooLong)).outcome).toMatchObject({ failure: { kind: 'context-overflow' } });
  await chat.reopen({ resume: undefined });
  const cut = await chat.run(tooLong);
  expect([cut.outcome, cut.host.eventsOf('tool-start')]).toMatchObject([{ failure: { kind: 'context-overflow' } }, []]);
  expect((await chat.run()).host.text).toBe(ANSWER);

  const missing = await openLocalChat(sandbox, { baseUrl, model: 'absent' });
  expect((await missing.run()).outcome).toMatchObject({ failure: { kind: 'model-refused' } });
});
