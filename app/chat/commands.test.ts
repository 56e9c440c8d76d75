import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { setUpCodex } from '#e2e/support/codex.ts';
import { startChat, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';

test('/model keeps the history and returns the effort to auto, and an invalid change keeps what was there', async () => {
  const sandbox = useSandbox();
  const server = await useServer(setUpLocalProvider(sandbox));
  const chat = await startChat(sandbox, { agent: 'local' });
  for (const text of [
    '/effort medium',
    'Remember the plums',
    '/model local-small',
    'One',
    '/effort high',
    '/effort xhigh',
    '/model nope',
    '/provider nope',
    'Two',
  ]) {
    await chat.say(text);
  }

  expect(server.turns.map(({ model, effort }) => [model, effort])).toEqual([
    ['local-large', 'medium'],
    ['local-small', undefined],
    ['local-small', 'high'],
  ]);
  expect(server.turns[2].text).toContain('Remember the plums');
  expect(chat.of('command').map(({ failed }) => failed === true)).toEqual([false, false, false, true, true, true]);
  expect(chat.notices).toContain('local-small no ofrece el razonamiento «xhigh». Elige uno de estos: auto, low, high.');
});

test('a command during a turn leaves that turn alone and applies to the next', async () => {
  const sandbox = useSandbox();
  const server = await useServer(setUpLocalProvider(sandbox));
  const chat = await startChat(sandbox, { agent: 'local' });
  const file = sandbox.write(join(sandbox.project, 'a.txt'), 'a');
  server.script(async () => {
    await chat.post('/model local-small');
    return [{ read: file }];
  });
  await chat.say('One');
  await chat.say('Two');

  expect(server.turns.map(({ model }) => model)).toEqual(['local-large', 'local-large', 'local-small']);
  expect(chat.notices).toContain('El turno en curso mantiene su ruta. Esto se aplica desde el siguiente.');
});

test('/provider moves the role, and /context and /capabilities give exact figures with their source, on every agent', async () => {
  const sandbox = useSandbox();
  sandbox.env.RELEVO_CONTEXT_WINDOW = '20000';
  const servers = [
    await useServer(setUpClaudeCode(sandbox)),
    await useServer(setUpCodex(sandbox)),
    await useServer(setUpLocalProvider(sandbox)),
  ];
  const chat = await startChat(sandbox);
  for (const agent of ['claude', 'Codex', 'local']) {
    for (const text of [`/provider ${agent}`, 'Hola', '/context']) await chat.say(text);
    expect(chat.notices.at(-1)).toMatch(/Ventana efectiva: [\d.]+ tokens[^]*Ocupación de la última llamada: \d/);
  }
  expect(servers.map(({ turns }) => turns.length)).toEqual([1, 1, 1]);
  expect(chat.view.context.window).toMatchObject({ tokens: 20_000, source: 'limit' });

  await chat.say('/capabilities refresh');
  expect(chat.notices).toContain('Niveles de razonamiento: low, medium, high (detectado)');
});
