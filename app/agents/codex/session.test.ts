import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { codexBench } from './test-bench.ts';

const DONE = { status: 'done' };
const count = (text, part) => text.split(part).length - 1;

/** A command that leaves its own child, and writes down Codex's id and that child's. */
const LINGER = 'sleep 300 & echo $PPID $! > ids.tmp; mv ids.tmp ids; wait';

async function lingering(project) {
  await expect.poll(() => existsSync(join(project, 'ids'))).toBe(true);
  const [codex, command] = readFileSync(join(project, 'ids'), 'utf8').split(' ').map(Number);
  return { codex, command };
}

async function isRunning(pid) {
  return /^[^Z]/.test((await execa('ps', ['-o', 'stat=', '-p', String(pid)], { reject: false })).stdout);
}

test('a killed Codex fails the turn and leaves no command, and the conversation resumes', async () => {
  const { sandbox, server, configure, open } = await codexBench();
  configure('shell_environment_policy.inherit = "core"');
  const { run, session } = await open();
  server.script([{ run: LINGER }]);
  const running = run({ mode: 'all', text: 'Remember the heron.' });
  const { codex, command } = await lingering(sandbox.project);
  process.kill(codex, 'SIGKILL');
  const { outcome, host } = await running;
  expect(outcome).toMatchObject({ failure: { kind: 'crashed' } });
  expect([session.usable, await isRunning(command)]).toEqual([false, false]);
  expect((await (await open({ resume: host.resume })).run()).outcome).toEqual(DONE);
  expect(server.turns.at(-1).text).toContain('Remember the heron.');
});

test('no command survives Relevo and Codex being killed together', async () => {
  const { sandbox, server } = await codexBench();
  server.script([{ run: LINGER }]);
  const program = `
    import { createCodex } from '#app/agents/codex/codex.ts';
    import { createRecordingHost, turnRequest } from '#e2e/support/recording-host.ts';
    const environment = { env: process.env, home: process.env.RELEVO_HOME, log() {} };
    const agent = createCodex(environment, { configuredPath() {}, providerChoice() {} });
    const status = await agent.inspect();
    const selection = { model: status.models[0], effort: 'auto' };
    const session = agent.open({ cwd: process.argv[1], trusted: true, status, selection });
    await session.run(turnRequest({ ...selection, mode: 'all' }), createRecordingHost());`;
  const options = { cwd: import.meta.dirname, env: sandbox.env, extendEnv: false, reject: false, detached: true };
  const relevo = execa(process.execPath, ['--input-type=module', '-e', program, sandbox.project], options);
  onTestFinished(() => void relevo.kill('SIGKILL'));
  const { command } = await lingering(sandbox.project);
  process.kill(-Number(relevo.pid), 'SIGKILL');
  await expect.poll(() => isRunning(command)).toBe(false);
});

test('Stop ends a command that had gone to the background', async () => {
  const { sandbox, server, open } = await codexBench();
  const { run } = await open();
  const stop = new AbortController();
  server.script([{ tool: 'exec_command', input: { cmd: LINGER, yield_time_ms: 250 } }], async () => {
    await lingering(sandbox.project);
    stop.abort();
    return { moves: [{ say: 'Never ends' }], cut: 'hang' };
  });
  expect((await run({ mode: 'all', signal: stop.signal })).outcome).toEqual({ status: 'stopped' });
  const { command } = await lingering(sandbox.project);
  await expect.poll(() => isRunning(command)).toBe(false);
});

test('a Stop that comes before Codex has started its turn is held until it works', async () => {
  const { server, open } = await codexBench();
  const { run, session } = await open();
  await run();
  server.respond = () => ({ moves: [{ say: 'Never ends' }], cut: 'hang' });
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  expect((await run({ signal: stop.signal })).outcome).toEqual({ status: 'stopped' });
  expect(session.usable).toBe(true);
});

test('a message that failed is not doubled when it is sent again, in this process or the next', async () => {
  const { server, open } = await codexBench();
  const turn = { text: 'Only once.', instructions: 'You are the baker.', briefing: 'The packet.' };
  server.script({ refuse: 'model-refused' }, { refuse: 'usage-limit' });
  const { run, session } = await open();
  const { outcome } = await run(turn);
  expect(outcome.failure.detail).toMatch(/^The '.+' model is not supported/);
  const { host } = await run(turn);
  await session.close();
  expect((await (await open({ resume: host.resume })).run(turn)).outcome).toEqual(DONE);
  const counts = server.turns.map(({ text }) => Object.values(turn).map((part) => count(text, part)));
  expect(counts.flat()).toEqual(Array(9).fill(1));
});

test('a usage limit says when it ends', async () => {
  const { server, open } = await codexBench({ account: 'chatgpt' });
  const { run } = await open();
  server.script({ refuse: 'usage-limit' });
  const { outcome, host } = await run();
  expect(outcome.failure.resetsAt).toBeGreaterThan(Date.now());
  expect(host.eventsOf('usage-windows').at(-1).windows[0]).toMatchObject({ used: 1, minutes: 300 });
});

test('after an overflow Codex compacts, says so, and keeps the role', async () => {
  const { server, open } = await codexBench();
  const { run } = await open();
  server.script({ moves: [{ say: 'One.' }], usage: { input: 70, cacheRead: 900, output: 30 } });
  const { host: first } = await run();
  expect(first.eventsOf('usage')).toMatchObject([{ usage: { input: 70, cacheRead: 900, output: 30 } }]);
  expect(first.eventsOf('context')).toMatchObject([{ used: 1000, window: { source: 'announced' } }]);
  server.script({ refuse: 'context-overflow' });
  expect((await run()).host.eventsOf('usage')).toEqual([]);
  const { host } = await run();
  expect(host.notices).toEqual([{ code: 'compacted' }]);
  expect(host.eventsOf('activity').map((event) => event.activity)).toEqual([{ kind: 'compacting' }, undefined]);
  expect(server.turns.at(-1).text).toContain('You are the developer.');
});

test('another model answering is said aloud', async () => {
  const { server, open } = await codexBench();
  const { run, models } = await open();
  server.script({ moves: [{ say: 'Hello.' }], model: 'other-model' });
  const { host } = await run();
  expect(host.eventsOf('model').at(-1).id).toBe('other-model');
  expect(host.notices).toEqual([{ code: 'modelDiffers', requested: models[0].id, answered: 'other-model' }]);
});

test.each(['during', 'after'])(
  "the answer to a question that does not block arrives, %s the model's reply",
  async (when) => {
    const { server, open } = await codexBench();
    const { run } = await open();
    const answer = Promise.withResolvers();
    const questions = [{ title: 'Which colour?', options: ['Red', 'Blue'] }];
    const meanwhile = { moves: [{ say: 'Meanwhile. ' }], cut: when === 'during' ? 'hang' : undefined };
    server.script([{ tool: 'request_user_input_async', input: { questions } }], meanwhile, 'Blue it is.');
    const cue = when === 'during' ? 'text' : 'usage';
    const emit = ({ type }) =>
      type === cue && server.turns.length > 1 && setTimeout(() => answer.resolve([['Blue']]), 200);
    const { outcome, host } = await run({}, { ask: () => answer.promise, emit });
    expect(outcome).toEqual(DONE);
    expect(host.questions).toEqual([[{ text: 'Which colour?', options: [{ label: 'Red' }, { label: 'Blue' }] }]]);
    expect(server.turns[2].latest).toContain('Which colour?\nBlue');
    expect(host.text).toBe(when === 'during' ? 'Blue it is.' : 'Meanwhile. Blue it is.');
  },
);

test('a skill is listed, and invoking it gives the model its body', async () => {
  const { agent, sandbox, server, inProject, open } = await codexBench();
  sandbox.write(inProject('.agents/skills/bake/SKILL.md'), '---\nname: bake\ndescription: Bakes\n---\nKnead twice.\n');
  expect(await agent.skills({ cwd: sandbox.project, trusted: true })).toContainEqual({
    name: 'bake',
    description: 'Bakes',
  });
  const { host } = await (await open({ ephemeral: true })).run({ skill: 'bake' });
  expect(server.turns[0].latest).toContain('Knead twice.');
  expect(host.resume).toBeUndefined();
});

const MCP_SERVER = `
  const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const properties = { size: { type: 'string', oneOf: [{ const: 'l', title: 'Large' }] }, count: { type: 'integer' } };
  let call;
  require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params, result } = JSON.parse(line);
    if (method === 'initialize') {
      send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'shop', version: '1' } } });
    } else if (method === 'tools/list') {
      send({ id, result: { tools: [{ name: 'order', inputSchema: { type: 'object' } }] } });
    } else if (method === 'tools/call') {
      call = id;
      send({ id: 'form', method: 'elicitation/create', params: { message: 'Your order', requestedSchema: { type: 'object', properties } } });
    } else if (id === 'form') {
      send({ id: call, result: { content: [{ type: 'text', text: JSON.stringify(result.content) }] } });
    } else if (id !== undefined) send({ id, error: { code: -32601, message: 'Unknown method' } });
  });`;

test("an MCP tool needs permission, and its server's form is put to the user", async () => {
  const { sandbox, server, configure, open } = await codexBench();
  const path = sandbox.write(join(sandbox.root, 'shop.cjs'), MCP_SERVER);
  configure('', `[mcp_servers.shop]\ncommand = "node"\nargs = ["${path}"]\nrequired = true`);
  server.script([{ tool: 'mcp__shop.order', input: { item: 'bread' } }]);
  const ask = async (questions) => questions.map(({ options }) => [options[0]?.label ?? '2']);
  const { host } = await (await open()).run({}, { ask });
  expect(host.permissions).toEqual([{ kind: 'other', name: 'shop', detail: expect.stringContaining('bread') }]);
  expect(JSON.parse(host.eventsOf('tool-end')[0].output)).toEqual({ size: 'l', count: 2 });
});

test('a move lists both ends, and overwriting a file shows what is lost', async () => {
  const { sandbox, server, inProject, open } = await codexBench();
  const [from, to] = [sandbox.write(inProject('a'), 'old\n'), inProject('b')];
  const move = '*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-old\n+new\n*** End Patch\n';
  server.script([{ tool: 'apply_patch', input: move }], [{ write: to, content: 'other\n' }]);
  const { host } = await (await open()).run();
  expect(host.permissions.map((action) => action.files)).toEqual([
    [
      { path: from, diff: '' },
      { path: to, diff: '@@ -1 +1 @@\n-old\n+new\n' },
    ],
    [{ path: to, diff: '@@ -1,1 +1,1 @@\n-new\n+other' }],
  ]);
});
