import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useSandbox } from '../support/core-client.ts';
import { descendantsOf, stillRunning } from '../support/processes.ts';
import { AGENTS, useAgent } from './agents.ts';
import { draftOf, startApp } from './app.ts';

const COUNT = Number(process.env.RELEVO_TEST_KILLS || 8);
const SEED = Number(process.env.RELEVO_TEST_SEED || 7);
const MOMENTS = ['start', 'stream', 'permission', 'command', 'handoff', 'check', 'gate', 'kickoff'];
const REQUEST = 'Build the heron';
const TEAM = 'name: Pair\nsteps:\n  - { role: developer, document: work.md, gate: true }\n  - { role: qa }\n';

const chance = fc.record({
  victim: fc.constantFrom('app', 'app', 'agent', 'both'),
  next: fc.constantFrom(...AGENTS),
  delay: fc.nat(300),
});
const chances = await fc.sample(chance, { seed: SEED, numRuns: COUNT, unbiased: true });
const KILLS = chances.map(({ victim, next, delay }, index) => {
  const [moment, agent] = [MOMENTS[index % MOMENTS.length], AGENTS[(index + SEED) % AGENTS.length]];
  // A local agent has no process of its own.
  const working = moment === 'kickoff' ? next : agent;
  return { index, moment, agent, next, delay, victim: working === 'local' ? 'app' : victim };
});
// Half a reply is on screen, and none of it is in the agent's own history yet.
for (const agent of ['claude', 'codex'])
  KILLS.push({ index: KILLS.length, moment: 'stream', agent, next: agent, delay: 100, victim: 'agent' });

function kill(pid, signal = 'SIGKILL') {
  try {
    process.kill(pid, signal);
  } catch {
    // It had just ended by itself.
  }
}

test.each(KILLS)(
  'kill $index: the $victim, $delay ms into the $moment, from $agent to $next',
  async ({ moment, agent, next, victim, delay }) => {
    const sandbox = useSandbox();
    const servers = [];
    for (const kind of new Set([agent, next])) servers.push(await useAgent(sandbox, kind));
    const requests = () => servers.flatMap((server) => server.requests).toSorted((a, b) => a.at - b.at);
    const inProject = (path) => join(sandbox.project, path);
    // At its own moment a command never ends, ignores a polite signal, and names the sandbox so that it can be found.
    const command = (name) =>
      `touch ${inProject(name)}${moment === name ? `; sh -c 'trap "" TERM; while sleep 1; do :; done' ${sandbox.root}` : ''}`;
    const paced = (words, ...moves) => ({
      moves: [{ say: Array.from({ length: words }, (_, index) => `w${index}`).join(' ') }, ...moves],
      pace: () => sleep(5),
    });
    const work = [
      paced(moment === 'stream' ? 5000 : 5, { run: command('command'), writes: true }),
      [{ write: inProject('docs/sprints/01/work.md'), content: 'Built.' }],
      [{ handoff: { summary: 'Built' } }],
    ];
    for (const server of servers) {
      server.respond = ({ kind, latest }) => {
        if (latest.includes('Are you there')) return 'Back again.';
        if (latest.includes('the work is yours')) return paced(5000);
        return (kind === 'turn' && work.shift()) || 'Over.';
      };
    }
    sandbox.write(inProject('.relevo/teams/pair.yaml'), TEAM);

    let app = await startApp(sandbox);
    // Otherwise a later kill may hit the next agent's very first start, which can leave Codex slow to start again.
    if (moment !== 'start') await app.api.app.get({ inspect: 'always' });
    const rows = { qa: { agent: next, choices: {} } };
    const project = { folder: sandbox.project, trusted: true, gitInit: true, team: 'pair', agent, rows };
    const { projectId } = await app.api.projects.add(project);
    await app.api.projects.update({ projectId, check: command('check') });
    const { chatId } = await app.api.chats.create({ projectId });
    let chat = await app.open(chatId);

    const exists = (name) => expect.poll(() => existsSync(inProject(name)), { interval: 5 }).toBe(true);
    const sent = chat.post(REQUEST).then(
      () => true,
      () => false,
    );
    const steps = {
      start() {},
      stream: () => chat.until(() => chat.of('text')[0]?.text.includes(moment === 'stream' ? 'w70 ' : 'w0')),
      permission: () => chat.until(() => chat.of('permission')[0]),
      command: () => chat.answerPermission('allow').then(() => exists('command')),
      handoff: () => expect.poll(() => work.length, { interval: 1 }).toBe(0),
      check: () => exists('check'),
      gate: () => chat.until(() => chat.view.prompt?.kind === 'gate'),
      kickoff: () => chat.api.flow.decide({ chatId, revision: chat.view.flow.revision, decision: 'proceed' }),
    };
    for (const name of MOMENTS.slice(0, MOMENTS.indexOf(moment) + 1)) await steps[name]();
    await sleep(moment === 'handoff' ? delay / 4 : moment === 'start' || moment === 'kickoff' ? delay * 2 : delay);

    const children = descendantsOf(app.server.pid);
    const agents = children.filter(({ command }) => /bin\/claude |app-server/.test(command));
    const killedAt = Date.now();
    if (victim !== 'agent') kill(app.server.pid);
    if (victim !== 'app') for (const { pid } of agents) kill(pid);
    const shown = structuredClone(chat.entries);
    const recent = app.deltas.filter(({ at }) => at > killedAt - 250);
    const strays = () => descendantsOf(0).filter(({ command }) => command.includes(sandbox.root));

    if (victim === 'agent') {
      // The kill has nothing to end when it finds the agent idle, or not started yet.
      const isCut = ['stream', 'permission', 'command'].includes(moment);
      await sent;
      if (!isCut) await chat.api.composer.stop({ chatId });
      await chat.idle();
      await app.api.app.get({ inspect: 'to-list' });
      if (isCut) expect(chat.of('failure')).toMatchObject([{ failure: { kind: 'crashed' } }]);
      await expect.poll(() => strays().filter(({ command }) => command.includes('trap'))).toEqual([]);
    } else {
      await expect.poll(() => [...stillRunning(children), ...strays()], { timeout: 2000, interval: 20 }).toEqual([]);
      const goneAfter = Date.now() - killedAt;
      // One that was already on its way may still arrive.
      expect(requests().filter(({ at }) => at > killedAt + Math.min(goneAfter, 250))).toEqual([]);
      app = await startApp(sandbox);
      chat = await app.open(chatId);
      const wasAtWork = !['start', 'handoff', 'gate'].includes(moment) || (moment === 'start' && (await sent));
      if (wasAtWork) expect(chat.notices.join()).toContain('Relevo se cerró durante este turno');
      if (moment === 'gate') expect(chat.view.prompt).toMatchObject({ kind: 'gate' });
    }

    for (const { seq, kind, text } of shown) {
      const kept = chat.entries.find((entry) => entry.seq === seq);
      const atRisk = recent.filter((delta) => delta.seq === seq).reduce((sum, delta) => sum + delta.text.length, 0);
      expect(kept?.kind).toBe(kind);
      if (text) expect(kept.text.slice(0, text.length - atRisk)).toBe(text.slice(0, text.length - atRisk));
    }
    expect(chat.entries.filter(({ open, status }) => open || status === 'running' || status === 'pending')).toEqual([]);
    expect(chat.view).toMatchObject({
      runningElsewhere: false,
      flow: { handoffs: { length: chat.of('handoff').length } },
    });
    const draft = await draftOf(chat);

    await chat.say('Are you there?');
    expect(chat.of('text').at(-1)?.text, chat.notices.join('\n')).toBe('Back again.');
    if (await sent) {
      expect(chat.of('user').map(({ text }) => text)).toEqual([REQUEST, 'Are you there?']);
      expect(draft + requests().at(-1).text, 'the request is with the model or back in the composer').toContain(
        REQUEST,
      );
    }
  },
);

test.each(['claude', 'codex'])('an idle %s that dies as a message is sent is replaced unnoticed', async (agent) => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, agent);
  server.script('First.', 'Second.');
  const app = await startApp(sandbox);
  const { projectId } = await app.api.projects.add({ folder: sandbox.project, trusted: true, agent });
  const chat = await app.open((await app.api.chats.create({ projectId })).chatId);
  await chat.say('One');

  // Stopped, it still looks alive, and cannot take the message.
  const agents = descendantsOf(app.server.pid).filter(({ command }) => /bin\/claude |app-server/.test(command));
  for (const { pid } of agents) kill(pid, 'SIGSTOP');
  await chat.post('Two');
  await chat.until(() => chat.of('turn')[1]);
  for (const { pid } of agents) kill(pid);
  await chat.idle();

  expect(chat.entries.map(({ kind, text }) => text ?? kind)).toEqual([
    'One',
    'turn',
    'First.',
    'Two',
    'turn',
    'Second.',
  ]);
  expect(server.turns).toHaveLength(2);
  expect(server.turns[1].text).toContain('First.');
});
