import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createRecordingHost } from '#e2e/support/recording-host.ts';
import type { ModelInfo } from '#shared/agents.ts';
import { createTranslator } from './events.ts';
import { createBench } from './test-bench.ts';

/** A command that records its own process id and Claude Code's, and then stays. */
const linger = (file: string) => ({ run: `echo $$ $PPID > ${file}.tmp; mv ${file}.tmp ${file}; exec sleep 600` });

async function idsIn(file: string) {
  await expect.poll(() => existsSync(file)).toBe(true);
  return readFileSync(file, 'utf8').split(' ').map(Number) as [command: number, agent: number];
}

async function isAlive(pid: number) {
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', String(pid)], { reject: false });
  return /^[^Z]/.test(stdout.trim());
}

test('long role instructions arrive whole, once, and again after a compaction in mid-turn', async () => {
  const { server, openChat } = await createBench();
  const rules = Array.from({ length: 1000 }, (_, index) => `Rule ${index} of the mason.`);
  const instructions = rules.join('\n');
  const chat = await openChat();
  await chat.send({ instructions });
  server.respond = ({ kind }) => (kind === 'compaction' ? '<summary>Work so far.</summary>' : 'Done.');
  server.script({ moves: [{ run: 'echo hello' }], usage: { input: 990_000, output: 10 } });
  const turn = await chat.send({ instructions });

  expect(server.turns[1]?.text.split(instructions)).toHaveLength(2);
  expect(turn.notices).toEqual([{ code: 'compacted' }]);
  expect(turn.text).toBe('Done.');
  const afterwards = server.turns[2]?.text ?? '';
  expect(afterwards).toContain('Work so far.');
  expect(afterwards.match(/Rule \d+ of the mason\./g)).toEqual(rules);
});

test('a file named in a briefing is not read, and one that the user names is', async () => {
  const { sandbox, server, openChat } = await createBench();
  sandbox.write(join(sandbox.project, 'private.txt'), 'The private words.');
  const chat = await openChat();
  await chat.send({ briefing: 'See @private.txt', text: 'Go on.' });
  await chat.send({ briefing: 'See @private.txt', text: '' });
  await chat.send({ text: 'See @private.txt' });
  expect(server.turns.map(({ text }) => text.includes('The private words.'))).toEqual([false, false, true]);
});

test('neither plan mode nor a background task outlives or escapes the turn', async () => {
  const { server, openChat } = await createBench();
  const chat = await openChat();
  server.respond = ({ kind }) => (kind === 'subagent' ? 'Found the heron.' : 'Done.');
  const input = { description: 'Look', prompt: 'Look.', subagent_type: 'general-purpose' };
  server.script([{ tool: 'EnterPlanMode', input: {} }], [{ tool: 'Agent', input }]);
  const turn = await chat.send({ on: 'haiku' });
  expect(server.requests.map(({ model }) => model)).toEqual(Array(4).fill(chat.idOf('haiku')));
  expect(server.turns[2]?.toolResults.join()).toContain('Found the heron.');
  expect(turn.text).toBe('Done.');
  expect(turn.eventsOf('usage')).toMatchObject([{ usage: { input: 400, output: 40, cost: expect.any(Number) } }]);
  expect(turn.eventsOf('context')).toMatchObject([{ used: 100, window: { source: 'announced' } }]);
});

test('an accepted handoff ends the turn with no further request', async () => {
  const { server, openChat } = await createBench();
  server.script([{ say: 'Over to you.' }, { handoff: { summary: 'Ready' } }]);
  await (await openChat()).send();
  expect(server.requests).toHaveLength(1);
});

test("a prompt that the user's hook blocks is explained", async () => {
  const { openChat, writeSettings } = await createBench();
  writeSettings({
    hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'echo Not today >&2; exit 2' }] }] },
  });
  const { notices } = await (await openChat()).send({ instructions: 'You are the mason.' });
  expect(notices).toMatchObject([{ code: 'agentSays', text: expect.stringContaining('Not today') }]);
  expect(JSON.stringify(notices)).not.toContain('mason');
});

test('an ephemeral session leaves no history', async () => {
  const { sandbox, openChat } = await createBench();
  const chat = await openChat({ ephemeral: true });
  expect(await chat.send()).toMatchObject({ text: 'Done.', resume: undefined });
  await chat.close();
  expect((await execa('find', [sandbox.home, '-name', '*.jsonl'])).stdout).toBe('');
});

test('Stop wins at any moment after the prompt is sent', async () => {
  const { server, openChat } = await createBench();
  const chat = await openChat();
  await chat.send();
  server.respond = () => new Promise(() => {});
  for (const delay of [0, 1, 2, 4, 8, 16, 32]) {
    expect((await chat.send({ signal: AbortSignal.timeout(delay) })).outcome).toEqual({ status: 'stopped' });
  }
  server.respond = () => 'Back again.';
  expect((await chat.send()).text).toBe('Back again.');
});

test('closing ends the agent and its command', async () => {
  const { sandbox, server, openChat } = await createBench();
  const chat = await openChat();
  server.script([linger(join(sandbox.root, 'ids'))]);
  const turn = chat.send();
  const [command, agent] = await idsIn(join(sandbox.root, 'ids'));
  await chat.close();
  expect([(await turn).outcome, await isAlive(agent)]).toEqual([{ status: 'stopped' }, false]);
  await expect.poll(() => isAlive(command)).toBe(false);
});

test('an agent killed in mid-turn fails the turn and leaves no command, and the conversation goes on', async () => {
  const { sandbox, server, openChat } = await createBench();
  const chat = await openChat();
  server.script([linger(join(sandbox.root, 'ids'))]);
  const turn = chat.send({ text: 'Remember the heron.' });
  const [command, agent] = await idsIn(join(sandbox.root, 'ids'));
  process.kill(agent, 'SIGKILL');
  expect((await turn).outcome).toMatchObject({ failure: { kind: 'crashed' } });
  expect((await chat.send()).outcome).toEqual({ status: 'done' });
  expect(server.turns.at(-1)?.text).toContain('Remember the heron.');
  await expect.poll(() => isAlive(command)).toBe(false);
});

test('when the app is killed, the agent and its command end, and nothing more is requested', async () => {
  const { sandbox, server } = await createBench();
  server.script([linger(join(sandbox.root, 'ids'))]);
  const script = `
    import { turnRequest, createRecordingHost } from '#e2e/support/recording-host.ts';
    import { createClaudeCode } from '#app/agents/claude-code/claude-code.ts';
    const [home, cwd] = process.argv.slice(1);
    const agent = createClaudeCode({ env: process.env, home, log() {} }, { configuredPath() {} });
    const status = await agent.inspect();
    const selection = { model: status.models[0], effort: 'auto' };
    await agent.open({ cwd, trusted: true, status, selection }).run(turnRequest(selection), createRecordingHost());`;
  const app = execa(process.execPath, ['--input-type=module', '-e', script, sandbox.data, sandbox.project], {
    cwd: import.meta.dirname,
    env: sandbox.env,
    extendEnv: false,
    reject: false,
  });
  const ids = await idsIn(join(sandbox.root, 'ids'));
  app.kill('SIGKILL');
  await expect.poll(() => Promise.all(ids.map(isAlive))).toEqual([false, false]);
  expect(server.requests).toHaveLength(1);
});

test('messages of an unknown kind are ignored', () => {
  const { events, emit } = createRecordingHost();
  const translate = createTranslator({ id: 'opus' } as ModelInfo, '/', emit);
  const unknown = [
    { type: 'novelty' },
    { type: 'system', subtype: 'novelty' },
    { type: 'stream_event', event: { type: 'novelty' } },
    { type: 'stream_event', event: { type: 'content_block_delta', index: 0, delta: { type: 'novelty' } } },
    { type: 'user', message: { content: [{ type: 'novelty' }] } },
  ];
  for (const message of unknown) translate(message as SDKMessage);
  expect(events).toEqual([]);
});
