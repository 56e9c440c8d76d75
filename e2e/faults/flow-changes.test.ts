import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startChat, useSandbox, useServer } from '../support/core-client.ts';
import { setUpLocalProvider } from '../support/local-provider.ts';
import { useAgent } from './agents.ts';

const handoff = (summary, outcome) => ({ handoff: { summary, outcome } });

async function atTheGate() {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, 'local');
  const chat = await startChat(sandbox, { agent: 'local' });
  server.script([
    { say: 'The report.' },
    { write: join(sandbox.project, 'docs/sprints/01/stories.md'), content: 'S1' },
    handoff('Stories'),
  ]);
  await chat.say('Build the heron');
  return { sandbox, server, chat, projectId: chat.projectId };
}

test('a gate stays with its role when the team is edited, and goes when the role does', async () => {
  const { sandbox, chat } = await atTheGate();
  const edit = async (steps) => {
    sandbox.write(join(sandbox.project, '.relevo/teams/sprint.yaml'), { name: 'Sprint', steps });
    await chat.api.projects.update({ projectId: chat.projectId, description: String(steps.length) });
    await chat.idle();
    return chat.view.prompt;
  };
  const [owner, lead, qa] = ['product-owner', 'tech-lead', 'qa'].map((role) => ({ role, gate: true }));
  expect(await edit([qa, owner, lead])).toMatchObject({ kind: 'gate', role: 'product-owner', next: 'tech-lead' });
  expect(await edit([qa, lead])).toMatchObject({ kind: 'held', role: 'tech-lead' });
});

test('a side answer at the gate does not replace the report, and rework needs no document', async () => {
  const { server, chat } = await atTheGate();
  server.script('A side answer.', [handoff('S1 cannot be built', 'rework')]);
  await chat.say('Is it testable?', 'qa');
  await chat.decide();
  expect(chat.of('relay').find(({ role }) => role.id === 'tech-lead').packet).toContain('Product Owner\nThe report.');
  expect(chat.view.flow).toMatchObject({ step: 0, reworks: 1 });
});

test('a new team closes the old one’s sprint, and does not inherit its goal', async () => {
  const { chat, projectId } = await atTheGate();
  await chat.api.projects.changeTeam({ projectId, team: 'quick' });
  await chat.say('Fix the egret');
  expect(chat.of('sprint')).toMatchObject([{ goal: 'Build the heron', steps: [{ summary: 'Stories' }] }]);
  expect(chat.view).toMatchObject({ status: 'idle', flow: { team: 'quick', sprint: 2, goal: 'Fix the egret' } });
});

test('a role with a fresh context starts anew when the flow is moved to it again', async () => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, 'local');
  const chat = await startChat(sandbox, { agent: 'local', team: 'explore-work-verify' });
  server.script('First verdict.');
  for (const _round of [1, 2]) {
    await chat.api.flow.moveTo({ chatId: chat.chatId, step: 2 });
    await chat.idle();
    await chat.decide();
  }
  expect(server.turns.map(({ body }) => body.messages.length)).toEqual([2, 2]);
});

test('the agent that takes over a turn cut by a limit is given the request, and the chat says what changed', async () => {
  const sandbox = useSandbox();
  const [first, second] = [
    await useAgent(sandbox, 'local'),
    await useServer(setUpLocalProvider(sandbox, { name: 'spare' })),
  ];
  const chat = await startChat(sandbox, { agent: 'local' });
  first.script('What colour?', [{ read: sandbox.write(join(sandbox.project, 'a.txt'), 'a') }]);
  first.respond = () => ({ refuse: 'usage-limit' });
  await chat.say('Build the heron');
  await chat.say('In ultramarine');
  await chat.api.flow.retry({ chatId: chat.chatId, agent: 'spare' });
  await chat.idle();
  expect(second.turns[0].latest).toContain('In ultramarine');
  expect(chat.notices).toContainEqual(expect.stringContaining('El agente del chat es ahora spare'));
});
