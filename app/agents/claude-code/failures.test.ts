import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { anthropicError } from '#e2e/scripted/anthropic.ts';
import { signInToClaudeCode } from '#e2e/support/claude-code.ts';
import { createBench } from './test-bench.ts';

const count = (text = '', part: string) => text.split(part).length - 1;

test('a refused model is told apart from a limit, a login and other faults, and no other model is tried', async () => {
  const { server, openChat } = await createBench({ account: 'pro' });
  const chat = await openChat();
  const cases = [
    [{ refuse: 'model-refused' }, 'model-refused'],
    [anthropicError(400, 'invalid_request_error', 'Invalid model name'), 'model-refused'],
    [anthropicError(403, 'permission_error', 'Your account does not have access to this model.'), 'model-refused'],

    [anthropicError(403, 'permission_error', 'Request not allowed'), 'other'],
    [anthropicError(400, 'invalid_request_error', 'This model does not support that parameter.'), 'other'],
    [anthropicError(400, 'invalid_request_error', 'Your credit balance is too low'), 'usage-limit'],
    [{ refuse: 'signed-out' }, 'signed-out'],
  ] as const;
  for (const [reply, kind] of cases) {
    server.respond = () => reply;
    expect.soft((await chat.send({ on: 'opus' })).outcome, JSON.stringify(reply)).toMatchObject({ failure: { kind } });
  }
  expect(new Set(server.requests.map(({ model }) => model))).toEqual(new Set([chat.idOf('opus')]));
});

test('a model that needs usage credits is refused, although it comes as a rate limit', async () => {
  const { server, openChat } = await createBench({ account: 'team' });
  server.respond = () =>
    anthropicError(429, 'rate_limit_error', 'Credits required', { error_code: 'credits_required' });
  const { outcome } = await (await openChat()).send({ on: 'fable' });
  expect(outcome).toMatchObject({ failure: { kind: 'model-refused' } });
});

test("a plan's limit comes with its window and when it ends", async () => {
  const { server, openChat } = await createBench({ account: 'max' });
  server.respond = () => ({ refuse: 'usage-limit' });
  const turn = await (await openChat()).send();
  const resetsAt = expect.closeTo(Date.now() + 3_600_000, -5);
  expect(turn.outcome).toMatchObject({ failure: { kind: 'usage-limit', resetsAt } });
  expect(turn.eventsOf('usage-windows').at(-1)?.windows).toEqual([
    { id: 'five_hour', minutes: 300, used: 1, resetsAt },
  ]);
});

test('a retry is shown, and a long wait is reported instead of sat out', async () => {
  const { server, openChat } = await createBench();
  const chat = await openChat();
  server.script({ refuse: 'outage' });
  const recovered = await chat.send();
  expect(recovered.eventsOf('activity').map(({ activity }) => activity?.kind)).toEqual(['retrying', undefined]);
  expect(recovered.text).toBe('Done.');
  server.respond = () => ({
    ...anthropicError(429, 'rate_limit_error', 'Slow down'),
    headers: { 'retry-after': '50' },
  });
  expect((await chat.send()).outcome).toMatchObject({ failure: { kind: 'usage-limit', resetsAt: expect.any(Number) } });
});

test.each([
  ['nothing', undefined],
  ['a reply', [{ say: 'Earlier.' }]],
  ['a handoff', [{ handoff: { summary: 'Earlier.' } }]],
])('a message that is refused twice after %s reaches the model once, with its role', async (_before, earlier) => {
  const { server, openChat } = await createBench();
  const chat = await openChat();
  if (earlier) {
    server.script(earlier);
    await chat.send();
  }
  server.respond = ({ model }) => (model === chat.idOf('opus') ? { refuse: 'model-refused' } : 'Done.');
  const message = { text: 'Build the bridge.', instructions: 'You are the mason.' };
  await chat.send({ ...message, on: 'opus' });
  await chat.send({ ...message, on: 'opus' });
  await chat.send(message);
  await chat.close();
  await chat.send({ ...message, text: 'Now paint it.' });
  for (const { text } of server.turns.slice(-2)) {
    expect([count(text, 'Build the bridge.'), count(text, 'Earlier.')]).toEqual([1, earlier ? 1 : 0]);
    expect(text).toContain('You are the mason.');
  }
});

test('a place to rewind to that was never saved costs no conversation', async () => {
  const { server, openChat } = await createBench();
  const chat = await openChat();
  const { resume = '' } = await chat.send({ text: 'Remember the heron.' });
  await chat.close();
  const token = JSON.stringify({ ...JSON.parse(resume), last: crypto.randomUUID(), rewind: true });
  expect((await (await openChat({ resume: token })).send()).outcome).toEqual({ status: 'done' });
  expect(server.turns[1]?.text).toContain('Remember the heron.');
});

test('signing in after a signed-out turn is enough to go on', async () => {
  const { sandbox, openChat } = await createBench({ account: 'signed-out' });
  const chat = await openChat();
  expect((await chat.send()).outcome).toMatchObject({ failure: { kind: 'signed-out' } });
  signInToClaudeCode(sandbox, 'max');
  expect((await chat.send()).text).toBe('Done.');
});

test('a missing folder, image or skill fails the turn and names what is missing', async () => {
  const { sandbox, server, openChat } = await createBench();
  const chat = await openChat();
  const images = [{ path: join(sandbox.project, 'gone.png'), mediaType: 'image/png' }];
  expect((await chat.send({ images })).outcome).toMatchObject({
    failure: { detail: expect.stringContaining('gone.png') },
  });
  expect((await chat.send({ skill: 'clear' })).outcome).toMatchObject({
    failure: { notice: { code: 'claudeSkillMissing' } },
  });
  await chat.close();
  rmSync(sandbox.project, { recursive: true });
  expect((await chat.send()).outcome).toMatchObject({
    failure: { kind: 'crashed', detail: expect.stringContaining(sandbox.project) },
  });
  expect(server.requests).toEqual([]);
});
