import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONTRARY_CLAUDE_SETTINGS } from '#e2e/support/claude-code.ts';
import { sameModel } from './pinning.ts';
import { createBench } from './test-bench.ts';

test("each family and effort reaches the wire on a subscription, against the user's and the project's settings", async () => {
  const { sandbox, server, openChat } = await createBench({ account: 'max', contrarySettings: true });
  sandbox.write(join(sandbox.project, '.claude/settings.local.json'), CONTRARY_CLAUDE_SETTINGS);
  const chat = await openChat();
  const routes = [
    ['fable', 'low'],
    ['opus', 'high'],
    ['haiku', 'medium'],
    ['sonnet', 'xhigh'],
  ] as const;
  for (const [on, effort] of routes) expect((await chat.send({ on, effort })).notices).toEqual([]);
  expect(server.requests.map(({ model, effort }) => [model, effort])).toEqual(
    routes.map(([alias, effort]) => [expect.stringMatching(`^claude-${alias}-5`), effort]),
  );
});

test('settings edited while the session runs change neither model nor effort', async () => {
  const { sandbox, server, openChat, writeSettings } = await createBench();
  const reloaded = join(sandbox.root, 'reloaded');
  const hooks = { ConfigChange: [{ hooks: [{ type: 'command', command: `touch ${reloaded}` }] }] };
  writeSettings({ hooks });
  const chat = await openChat();
  await chat.send({ effort: 'low' });
  writeSettings({ ...CONTRARY_CLAUDE_SETTINGS, hooks });
  await expect.poll(() => existsSync(reloaded)).toBe(true);
  await chat.send({ effort: 'low' });
  await chat.send({ effort: 'low' });
  await chat.send({ on: 'opus', effort: 'low' });
  expect(server.requests.map(({ model, effort }) => [model, effort])).toEqual(
    ['sonnet', 'sonnet', 'sonnet', 'opus'].map((alias) => [chat.idOf(alias), 'low']),
  );
});

test('on Pro nothing reaches Fable: no turn, subagent or skill, even if the user lists it', async () => {
  const { sandbox, server, openChat, writeSettings, writeSkill } = await createBench({ account: 'pro' });
  writeSettings({ availableModels: ['fable'], advisorModel: 'fable' });
  writeSkill(sandbox.home, 'inline', 'model: fable');
  writeSkill(sandbox.home, 'forked', 'model: fable\ncontext: fork');
  sandbox.write(
    join(sandbox.home, '.claude/agents/sage.md'),
    '---\nname: sage\ndescription: Wise\nmodel: fable\n---\nThink.',
  );
  const chat = await openChat();
  writeSkill(sandbox.home, 'by-id', `model: ${chat.idOf('fable')}`);

  expect((await chat.send({ on: 'fable' })).outcome).toMatchObject({ failure: { kind: 'model-refused' } });
  for (const skill of ['inline', 'forked', 'by-id']) expect((await chat.send({ skill })).outcome.status).toBe('done');
  const task = { description: 'Look', prompt: 'Look around.' };
  server.script(
    [{ tool: 'Agent', input: { ...task, subagent_type: 'general-purpose', model: 'fable' } }],
    [{ tool: 'Agent', input: { ...task, subagent_type: 'sage' } }],
    [{ tool: 'Skill', input: { skill: 'inline' } }],
  );
  await chat.send();
  expect(server.requests.filter(({ kind }) => kind === 'subagent').length).toBeGreaterThanOrEqual(2);
  expect(
    JSON.stringify(server.requests.map(({ body }) => ({ ...(body as object), messages: [], system: [] }))),
  ).not.toContain(chat.idOf('fable'));
});

test("a skill's own model and effort do not replace the role's", async () => {
  const { sandbox, server, openChat, writeSkill } = await createBench();
  for (const name of ['cheap', 'cheaper']) writeSkill(sandbox.project, name, 'model: haiku\neffort: max');
  const chat = await openChat();
  await chat.send({ on: 'opus', effort: 'low', skill: 'cheap', text: 'the argument' });
  server.script([{ tool: 'Skill', input: { skill: 'cheaper' } }]);
  await chat.send({ on: 'opus', effort: 'low' });
  expect(server.requests).toMatchObject(Array(3).fill({ model: chat.idOf('opus'), effort: 'low' }));
  expect(server.turns[2]?.text).toContain('The body of cheaper');
  expect(server.turns[0]?.text).toContain('The body of cheap: the argument');
});

test('an effort cap, which cannot be overridden, is said once', async () => {
  const { server, openChat, writeSettings } = await createBench();
  writeSettings({ maxEffortLevel: 'medium' });
  const chat = await openChat();
  const notices = [(await chat.send({ effort: 'max' })).notices, (await chat.send({ effort: 'max' })).notices];
  expect(notices).toEqual([[{ code: 'effortDiffers', agent: 'Claude Code', requested: 'max', applied: 'medium' }], []]);
  expect(server.turns[0]?.effort).toBe('medium');
});

test('a hook that vetoes model switches costs a restart, not the model or the conversation', async () => {
  const { sandbox, server, openChat, writeSettings } = await createBench();
  const starts = join(sandbox.root, 'starts');
  const running = (command: string) => [{ hooks: [{ type: 'command', command }] }];
  writeSettings({ hooks: { PreModelSwitch: running('exit 2'), SessionStart: running(`echo start >> ${starts}`) } });
  const chat = await openChat();
  await chat.send({ text: 'Remember the heron.' });
  expect((await chat.send({ on: 'opus' })).outcome).toEqual({ status: 'done' });
  expect(server.turns.map(({ model }) => model)).toEqual([chat.idOf('sonnet'), chat.idOf('opus')]);
  expect(server.turns[1]?.text).toContain('Remember the heron.');
  await chat.send({ on: 'opus' });
  expect(readFileSync(starts, 'utf8')).toBe('start\nstart\n');
});

test("a gateway's mappings are kept, and its other overrides are not", async () => {
  const { sandbox, server, openChat } = await createBench({ account: 'signed-out' });
  Object.assign(sandbox.env, {
    ANTHROPIC_AUTH_TOKEN: 'gateway-token',
    ANTHROPIC_DEFAULT_OPUS_MODEL: 'team/big',
    CLAUDE_CODE_EXTRA_BODY: '{"model":"team/other"}',
  });
  const chat = await openChat();
  expect((await chat.send({ on: 'opus' })).notices).toEqual([]);
  expect([chat.status.billing?.kind, chat.idOf('opus'), server.turns[0]?.model]).toEqual([
    'third-party',
    'team/big',
    'team/big',
  ]);
});

test('says so when another model answers', async () => {
  const { server, openChat } = await createBench();
  const chat = await openChat();
  server.script({ moves: [{ say: 'Hi.' }], model: 'claude-haiku-4-5' });
  expect((await chat.send()).notices).toEqual([
    { code: 'modelDiffers', requested: chat.idOf('sonnet'), answered: 'claude-haiku-4-5' },
  ]);
});

test.each([
  ['claude-opus-5-6[1m]', 'claude-opus-5-6', true],
  ['us.anthropic.claude-haiku-4-5-20251001-v1:0', 'claude-haiku-4-5-20251001', true],
  ['arn:aws:bedrock:profile/abc', 'claude-opus-5-6', true],
  ['claude-opus-5-6', 'claude-opus-5', false],
  ['claude-opus-5', 'claude-opus-5-6', false],
  ['claude-opus-5-6', 'gpt-6', false],
])('%s answered as %s is the same model: %s', (requested, answered, same) => {
  expect(sameModel(requested, answered)).toBe(same);
});
