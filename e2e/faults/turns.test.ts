import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ChatClient, startChat, startCore, useSandbox } from '../support/core-client.ts';
import { descendantsOf } from '../support/processes.ts';
import { AGENTS, useAgent } from './agents.ts';
import { draftOf, startApp } from './app.ts';

const never = () => new Promise(() => {});
const REJECTED = { status: 400, body: { error: { type: 'invalid_request_error', message: 'No.' } } };

async function chatOn(agent, options = {}) {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, agent);
  const chat = await startChat(sandbox, { agent, team: 'quick', ...options });
  return { sandbox, server, chat, ids: { chatId: chat.chatId } };
}

function program(sandbox, name, script) {
  chmodSync(sandbox.write(join(sandbox.bin, name), `#!/bin/sh\n${script}\n`), 0o755);
}

test.each(AGENTS)('%s goes on after an early Stop, a cut stream, a lost session and an overflow', async (agent) => {
  const { sandbox, server, chat: first, ids } = await chatOn(agent);
  server.script(() => first.api.composer.stop(ids).then(never));
  await first.say('Build the heron');
  expect(first.notices).toEqual(['Detenido.']);

  server.script({ moves: [{ say: 'The whole answer.' }], cut: 'drop' }, 'The whole answer.');
  await first.say('In blue');
  expect(first.of('text').map(({ text }) => text)).toEqual(['The whole answer.']);
  expect(server.turns.at(-1).text).toMatch(/Build the heron[^]*In blue/);

  await first.closeCore();
  const histories = ['home/.claude/projects', 'home/.codex/sessions', 'data/local-sessions'];
  for (const folder of histories) rmSync(join(sandbox.root, folder), { recursive: true, force: true });
  const chat = await ChatClient.open(startCore(sandbox).api, ids.chatId);
  // The new session's first turn fails, and the one after it must still be given the packet.
  server.respond = () => REJECTED;
  await chat.say('Go on');
  expect(chat.notices.filter((notice) => notice.includes('ya no tiene la sesión de este chat'))).toHaveLength(1);
  expect(chat.restored).toEqual(['Go on']);
  server.respond = () => 'Back again.';
  await chat.say('Go on');
  expect(server.turns.at(-1).text).toMatch(/goal\nBuild the heron[^]*The whole answer\./);
  expect(server.turns.at(-1).text).not.toContain('In blue');

  server.respond = () => ({ refuse: 'context-overflow' });
  await chat.say('More');
  expect(chat.of('failure').at(-1).failure.kind).toBe('context-overflow');
  server.respond = () => 'Room again.';
  await chat.say('More');
  expect(chat.of('text').at(-1).text).toBe('Room again.');
  expect(server.turns.at(-1).text).toContain('Build the heron');
});

test.each([
  [
    'claude',
    [
      '{"type":"novelty"}',
      '{"type":"system","subtype":"novelty"}',
      '{"type":"control_request","request_id":"n","request":{"subtype":"novelty"}}',
    ],
  ],
  [
    'codex',
    [
      '{"method":"novelty"}',
      '{"method":"novelty","params":{}}',
      '{"id":"n","method":"item/novelty/requestApproval","params":{}}',
    ],
  ],
])('events and requests of %s that Relevo does not know leave the turn whole', async (agent, novelties) => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, agent);
  const real = join(sandbox.home, agent);
  renameSync(join(sandbox.bin, agent), real);
  const extra = sandbox.write(join(sandbox.root, 'extra'), `${[...novelties, 'not JSON'].join('\n')}\n`);
  const relay = `while IFS= read -r line; do printf '%s\\n' "$line"; case $line in *'delta"'*) cat ${extra};; esac; done`;
  program(sandbox, agent, `${real} "$@" | ${relay}`);
  const chat = await startChat(sandbox, { agent });
  server.script('One two three.');
  await chat.say('Hola');
  expect([chat.of('text').map(({ text }) => text), chat.of('failure')]).toEqual([['One two three.'], []]);
  if (agent === 'codex') expect(chat.notices).toEqual([expect.stringContaining('item/novelty/requestApproval')]);
});

test('a message too long for a local model costs the conversation nothing', async () => {
  const { server, chat } = await chatOn('local');
  await chat.say('Build the heron');
  await chat.say('In blue');
  await chat.say('ñ '.repeat(240_000));
  expect(chat.of('failure')).toMatchObject([{ headline: { code: 'messageExceedsWindow' } }]);
  await chat.say('Go on');
  expect(server.turns.at(-1).text).toContain('In blue');
});

test.each(AGENTS)('two processes take turns on one %s chat, and neither’s history goes stale', async (agent) => {
  const { sandbox, server, chat, ids } = await chatOn(agent);
  const app = await startApp(sandbox);
  const other = await app.open(ids.chatId);
  const reply = Promise.withResolvers();
  server.script(() => reply.promise, 'Two.', 'Three.', { moves: [{ say: 'Four and' }], cut: 'hang' });

  await chat.post('First');
  await expect(other.post('Too soon')).rejects.toThrow('Another Relevo window or command is running this chat');
  reply.resolve('One.');
  await chat.idle();
  await other.say('Second');
  await chat.say('Third');
  expect(server.turns[2].text).toMatch(/First[^]*One\.[^]*Second[^]*Two\.[^]*Third/);
  await other.until(() => other.of('text').length === 3);

  await other.post('Fourth');
  await chat.until(() => chat.view.runningElsewhere && chat.of('text').length === 4);
  await app.server.stop('SIGKILL');
  await chat.until(() => !chat.view.runningElsewhere && chat.notices.join().includes('Relevo se cerró'));
  await chat.say('Fifth');
  expect(chat.of('user').map(({ text }) => text)).toEqual(['First', 'Second', 'Third', 'Fourth', 'Fifth']);
  expect(server.turns.at(-1).text).toMatch(/Three\.[^]*Fourth[^]*Fifth/);
});

test('a change of role, agent and model during a turn leaves that turn alone, and applies to the next', async () => {
  const sandbox = useSandbox();
  const [claude, local] = [await useAgent(sandbox, 'claude'), await useAgent(sandbox, 'local')];
  const chat = await startChat(sandbox, { team: 'quick' });
  const { chatId, projectId } = chat;
  claude.script(async () => {
    await chat.api.routing.setRow({ projectId, role: 'developer', agent: 'local', model: 'local-small' });
    await chat.api.chats.update({ chatId, talkTo: 'qa' });
    return [{ read: sandbox.write(join(sandbox.project, 'a.txt'), 'a') }];
  });
  await chat.say('Build the heron');
  await chat.say('Look');
  await chat.say('Go on', 'developer');

  expect(chat.of('turn').map(({ role, agent }) => `${role.id} ${agent}`)).toEqual([
    'developer claude',
    'qa claude',
    'developer local',
  ]);
  expect([claude.turns.length, local.turns.map(({ model }) => model)]).toEqual([3, ['local-small']]);
});

test('a handoff ends no step when the team was edited during its turn', async () => {
  const { server, chat } = await chatOn('local');
  const team = {
    id: 'own',
    name: 'Own',
    description: '',
    steps: [
      { role: 'developer', gate: false },
      { role: 'qa', gate: false },
    ],
  };
  await chat.api.teams.saveTeam({ projectId: chat.projectId, team });
  await chat.api.projects.changeTeam({ projectId: chat.projectId, team: 'own' });
  server.script(async () => {
    await chat.api.teams.saveTeam({ projectId: chat.projectId, team: { ...team, steps: team.steps.slice(1) } });
    return [{ handoff: { summary: 'Built' } }];
  });
  await chat.say('Build the heron');
  expect(server.turns[1].toolResults.join()).toContain('The flow is not at your step');
  expect(chat.view.flow).toMatchObject({ step: 0, handoffs: [] });
});

test('a card whose agent has died expires, and answering it runs nothing', async () => {
  const { sandbox, server, chat, ids } = await chatOn('claude');
  server.script([{ run: 'touch made', writes: true }]);
  await chat.post('Build the heron');
  const { seq } = await chat.until(() => chat.of('permission')[0]);
  for (const { pid, command } of descendantsOf(process.pid))
    if (command.startsWith(sandbox.bin)) process.kill(pid, 'SIGKILL');
  await chat.idle();

  expect(chat.of('permission')).toMatchObject([{ status: 'expired' }]);
  expect(chat.notices).toEqual([expect.stringContaining('se cerró de forma inesperada')]);
  await expect(chat.api.composer.answerPermission({ ...ids, seq, answer: 'allow' })).rejects.toThrow(
    'no longer waiting',
  );
  await chat.api.flow.retry(ids);
  await chat.idle();
  expect(chat.of('text')).toMatchObject([{ text: 'Done.' }]);
});

test('a late second press on the check’s question does not approve the gate after it', async () => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, 'local');
  sandbox.write(
    join(sandbox.project, '.relevo/teams/pair.yaml'),
    'name: Pair\nsteps: [{ role: developer, gate: true }, { role: qa }]',
  );
  sandbox.write(join(sandbox.project, '.relevo/project.json'), { team: 'pair', check: 'true' });
  const chat = await startChat(sandbox, { agent: 'local' });
  server.script([{ handoff: { summary: 'Built' } }]);
  await chat.say('Build the heron');
  const { revision } = chat.view.prompt;
  await chat.decide();
  await chat.api.flow.decide({ chatId: chat.chatId, revision, decision: 'proceed' });
  await chat.idle();
  expect([chat.of('check')[0].status, chat.view.prompt?.kind]).toEqual(['passed', 'gate']);
});

test.each(['claude', 'codex'])(
  'a %s that is too old is named, and the message stays in the composer',
  async (agent) => {
    const sandbox = useSandbox();
    program(sandbox, agent, 'echo 0.1.0');
    const chat = await startChat(sandbox, { agent });
    await chat.api.composer.saveDraft({ chatId: chat.chatId, text: 'Hola' });
    await expect(chat.post('Hola')).rejects.toMatchObject({ data: { code: 'agentUnusable', state: 'outdated' } });
    expect([chat.entries, await draftOf(chat)]).toEqual([[], 'Hola']);
  },
);

test('Stop does not wait for an agent that is slow to start', async () => {
  const sandbox = useSandbox();
  const released = join(sandbox.root, 'released');
  program(sandbox, 'claude', `until [ -e ${released} ]; do sleep 0.05; done`);
  const chat = await startChat(sandbox);
  const sending = expect(chat.post('Hola')).rejects.toThrow('Stopped.');
  await chat.until(() => chat.view.running);
  await chat.api.composer.stop({ chatId: chat.chatId });
  await sending;
  sandbox.write(released, '');
  await chat.idle();
  expect([chat.entries, chat.view.status]).toEqual([[], 'idle']);
});
