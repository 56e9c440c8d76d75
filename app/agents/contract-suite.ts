import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import type { Move, Refusal } from '#e2e/scripted/script.ts';
import type { ScriptedServer } from '#e2e/scripted/server.ts';
import { createRecordingHost, turnRequest, type HostAnswers, type RecordingHost } from '#e2e/support/recording-host.ts';
import { createSandbox, type Sandbox } from '#e2e/support/sandbox.ts';
import { AUTO, type AgentStatus, type ModelInfo } from '#shared/agents.ts';
import { PERMISSION_MODES } from '#shared/turns.ts';
import type { Agent, AgentSession, SessionOptions, TurnOutcome, TurnRequest } from './agent.ts';

export interface ContractSubject {
  /** Ready, with at least two available models. The first two announce two or more efforts, vision and tools. */
  agent: Agent;
  server: ScriptedServer;
  /** The agent cannot leave the level out, so `auto` must send the model's default. */
  autoSendsDefaultEffort?: boolean;
  /** Turns a real resume token into one whose session is gone. The default changes every UUID in it. */
  loseSession?: (token: string) => string;
}

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const REFUSALS: Refusal[] = ['model-refused', 'usage-limit', 'signed-out', 'outage', 'context-overflow'];
const DONE = { status: 'done' };
const STOPPED = { status: 'stopped' };

const wireId = (model: ModelInfo): string => model.resolvedId ?? model.id;
const never = (): Promise<never> => new Promise(() => {});
const changeUuids = (token: string): string => token.replaceAll(/(?<=-[\da-f]{4}-)[\da-f]{12}/g, '0'.repeat(12));

/** What the core relies on, whatever the agent. Each adapter's tests call this with the real program. */
export function describeAgentContract(name: string, setup: (sandbox: Sandbox) => Promise<ContractSubject>): void {
  let sandbox: Sandbox;
  let subject: ContractSubject;
  let server: ScriptedServer;
  let status: AgentStatus;
  let first: ModelInfo;
  let second: ModelInfo;
  let session: AgentSession | undefined;
  let resume: string | undefined;

  const inProject = (file: string): string => join(sandbox.project, file);
  const touch = (file: string): Move => ({ run: `touch ${inProject(file)}`, writes: true });
  const write = (file: string): Move => ({ write: inProject(file), content: 'written\n' });
  const lastRequest = (): string => server.turns.at(-1)?.text ?? '';

  async function reopen(options: Partial<SessionOptions> = {}): Promise<AgentSession> {
    await session?.close();
    const selection = { model: first, effort: AUTO };
    session = subject.agent.open({ cwd: sandbox.project, trusted: true, status, selection, resume, ...options });
    return session;
  }

  /** Runs a turn as the core does: on the open session, or on a new one that resumes it. */
  async function run(
    fields: Partial<TurnRequest> = {},
    answers?: HostAnswers,
  ): Promise<{ outcome: TurnOutcome; host: RecordingHost }> {
    const current = session?.usable ? session : await reopen();
    const host = createRecordingHost(answers);
    const outcome = await current.run(turnRequest({ model: first, ...fields }), host);
    resume = host.resume ?? resume;
    return { outcome, host };
  }

  async function expectNextTurnToWork(): Promise<void> {
    server.respond = () => 'Back again.';
    const { outcome, host } = await run({ text: 'Go on.' });
    expect({ outcome, text: host.text }).toEqual({ outcome: DONE, text: 'Back again.' });
  }

  describe(`${name} keeps the agent contract`, () => {
    beforeEach(async () => {
      sandbox = createSandbox();
      subject = await setup(sandbox);
      server = subject.server;
      status = await subject.agent.inspect();
      expect(status.state).toBe('ready');
      [first, second] = status.models.filter((model) => !model.unavailable) as [ModelInfo, ModelInfo];
      session = resume = undefined;
    });

    afterEach(async () => {
      await session?.close();
      await server.close();
      sandbox.remove();
    });

    test('streams thinking and text, and names the model that answers', async () => {
      const seen = Promise.withResolvers<void>();
      const moves = [{ think: 'Let me see.' }, { say: 'Hola, señor Muñoz.' }];
      server.script({ moves, pace: (index) => (index === 5 ? seen.promise : undefined) });
      const { outcome, host } = await run({}, { emit: (event) => event.type === 'text' && seen.resolve() });
      expect(outcome).toEqual(DONE);
      expect([host.thinking, host.text]).toEqual(['Let me see.', 'Hola, señor Muñoz.']);
      expect(host.eventsOf('model').at(-1)?.id).toBe(wireId(first));
      expect(host.notices).toEqual([]);
      expect(server.turns).toHaveLength(1);
    });

    test("sends each turn's model, effort, instructions and briefing, and keeps the history across a switch", async () => {
      const [low, high] = [first.efforts[0], second.efforts[1]];
      const briefing = `Packet «start» <a> & "b"\n${'A line of the packet.\n'.repeat(600)}Packet end`;
      server.script('First answer.');
      await run({ effort: low, instructions: 'You are the baker.', briefing, text: 'First question.' });
      await run({ model: second, effort: high, instructions: 'You are the miller.', text: 'Second question.' });
      await run({ effort: AUTO, instructions: 'You are the baker.' });

      expect(server.turns.map(({ model, effort }) => [model, effort])).toEqual([
        [wireId(first), low],
        [wireId(second), high],
        [wireId(first), subject.autoSendsDefaultEffort ? first.defaultEffort : undefined],
      ]);
      const [one = '', two = '', three = ''] = server.turns.map((request) => request.text);
      for (const part of ['You are the baker.', briefing, 'First question.']) expect(one).toContain(part);
      for (const part of ['First question.', 'First answer.', 'You are the miller.']) expect(two).toContain(part);
      expect(three.lastIndexOf('You are the baker.')).toBeGreaterThan(three.lastIndexOf('You are the miller.'));
    });

    test('sends images, and a leading slash as plain text', async () => {
      const path = inProject('píxel 1.png');
      writeFileSync(path, PIXEL, 'base64');
      await run({ text: '/compact' });
      await run({ text: '/clear', images: [{ path, mediaType: 'image/png' }] });
      expect(server.turns.map((request) => request.imageCount)).toEqual([0, 1]);
      expect(lastRequest()).toMatch(/\/compact[^]*\/clear/);
    });

    test('an edit waits for permission, shows its diff and then happens', async () => {
      const path = sandbox.write(inProject('notes.txt'), 'one\nold line\nthree\n');
      server.script([{ read: path }], [{ edit: path, from: 'old line', to: 'new line' }]);
      let whenAsked;
      const authorize = (): { allowed: true } => {
        whenAsked = readFileSync(path, 'utf8');
        return { allowed: true };
      };
      const { outcome, host } = await run({}, { authorize });
      expect(outcome).toEqual(DONE);
      expect([whenAsked, readFileSync(path, 'utf8')]).toEqual(['one\nold line\nthree\n', 'one\nnew line\nthree\n']);
      const edit = { kind: 'edit', files: [{ path, diff: expect.stringContaining('-old line\n+new line') }] };
      expect(host.permissions).toEqual([edit]);
      const started = host.eventsOf('tool-start').at(-1);
      expect(started?.action).toEqual(edit);
      expect(host.eventsOf('tool-end').at(-1)).toMatchObject({ id: started?.id, failed: false });
    });

    test('a denied edit or command does not happen, and the turn goes on', async () => {
      server.script([write('a.txt')], [touch('b.txt')], 'I could not.');
      const { outcome, host } = await run({}, { authorize: () => ({ allowed: false, reason: 'Not now.' }) });
      expect({ outcome, text: host.text }).toEqual({ outcome: DONE, text: 'I could not.' });
      expect(host.permissions.map((action) => action.kind)).toEqual(['edit', 'command']);
      expect(['a.txt', 'b.txt'].map(inProject).filter(existsSync)).toEqual([]);
    });

    test('each mode holds for its own turn: all and edits write unasked, ask asks again', async () => {
      server.script([write('all.txt')], [touch('all-command.txt')], 'Done.', [write('edits.txt')], 'Done.');
      server.script([write('new/folder/ask.txt')]);
      const all = await run({ mode: 'all' }, { rule: () => ({ verdict: 'allow' }) });
      const edits = await run(
        { mode: 'edits' },
        { rule: ({ kind }) => ({ verdict: kind === 'edit' ? 'allow' : 'default' }) },
      );
      const ask = await run({ mode: 'ask' });
      expect([all, edits, ask].map(({ host }) => host.permissions.length)).toEqual([0, 0, 1]);
      const files = ['all.txt', 'all-command.txt', 'edits.txt', 'new/folder/ask.txt'].map(inProject);
      expect(files.filter(existsSync)).toEqual(files);
    });

    test('a restricted role writes nothing that the host has not allowed, in any mode', async () => {
      const answers: HostAnswers = {
        rule: ({ kind }) => (kind === 'edit' ? { verdict: 'deny', reason: 'Read only.' } : { verdict: 'default' }),
        authorize: () => ({ allowed: false, reason: 'Read only.' }),
      };
      for (const mode of PERMISSION_MODES) {
        server.script([write('a.txt')], [touch('b.txt')], [{ run: `echo x > ${inProject('c.txt')}` }], 'Blocked.');
        const { outcome, host } = await run({ mode, restricted: true }, answers);
        expect({ outcome, text: host.text }).toEqual({ outcome: DONE, text: 'Blocked.' });
        expect(['a.txt', 'b.txt', 'c.txt'].map(inProject).filter(existsSync), mode).toEqual([]);
      }
    });

    test.each([
      ['tool', write],
      ['command', touch],
    ])('no %s writes before the checkpoint is taken', async (_way, move) => {
      await run();
      server.script([move('a.txt')]);
      // An absence has no event to wait for: on a warm session, the pause gives a faulty adapter the time to write.
      const checkpoint = setTimeout(700).then(() => existsSync(inProject('a.txt')));
      await run({ mode: 'all', checkpoint }, { rule: () => ({ verdict: 'allow' }) });
      expect([await checkpoint, existsSync(inProject('a.txt'))]).toEqual([false, true]);
    });

    test("a question reaches the user, and the user's answer reaches the model", async () => {
      const options = [
        { label: 'Red', description: 'Warm' },
        { label: 'Blue', description: 'Cold' },
      ];
      server.script([{ ask: [{ header: 'Colour', text: 'Which colour?', options }] }]);
      const { host } = await run({}, { ask: async () => [['Ultramarine']] });
      expect(host.questions).toMatchObject([[{ text: 'Which colour?', options }]]);
      expect(server.turns[1]?.toolResults.join()).toContain('Ultramarine');
      expect(host.eventsOf('tool-start')).toEqual([]);
    });

    test('a refused handoff goes back to the model, and an accepted one ends the turn', async () => {
      server.script([{ handoff: { summary: 'Too soon' } }], [{ handoff: { summary: 'Ready', outcome: 'done' } }]);
      const replies = [
        { accepted: false, message: 'stories.md is missing.' },
        { accepted: true, message: 'Handed off.' },
      ];
      const { outcome, host } = await run({}, { handoff: async () => replies.shift()! });
      expect(outcome).toEqual(DONE);
      expect(host.handoffs).toEqual([{ summary: 'Too soon' }, { summary: 'Ready', outcome: 'done' }]);
      expect(server.turns[1]?.toolResults.join()).toContain('stories.md is missing.');
      expect([...host.eventsOf('tool-start'), ...host.permissions]).toEqual([]);
      await expectNextTurnToWork();
    });

    test('Stop works before the agent has started, and before the first token', async () => {
      expect((await run({ signal: AbortSignal.abort() })).outcome).toEqual(STOPPED);
      expect(server.turns).toEqual([]);
      const stop = new AbortController();
      server.script(() => (stop.abort(), never()));
      expect((await run({ signal: stop.signal })).outcome).toEqual(STOPPED);
      await expectNextTurnToWork();
    });

    test('Stop works mid-stream, and the stopped turn emits nothing more', async () => {
      const stop = new AbortController();
      server.script({ moves: [{ say: 'Half a sentence' }], cut: 'hang' });
      const { outcome, host } = await run({ signal: stop.signal }, { emit: (e) => e.type === 'text' && stop.abort() });
      expect({ outcome, text: host.text }).toEqual({ outcome: STOPPED, text: 'Half ' });
      const emitted = host.events.length;
      await expectNextTurnToWork();
      expect(host.events).toHaveLength(emitted);
    });

    test('Stop works at a pending permission, and nothing is written', async () => {
      const stop = new AbortController();
      server.script([write('a.txt')]);
      const { outcome } = await run({ signal: stop.signal }, { authorize: () => (stop.abort(), never()) });
      expect(outcome).toEqual(STOPPED);
      await expectNextTurnToWork();
      expect(existsSync(inProject('a.txt'))).toBe(false);
    });

    test('a new session resumes the conversation on its own model, and no token is counted twice', async () => {
      const usages = [1, 2, 3, 4].map((n) => ({ input: n * 100, output: n * 10 }));
      server.script(...usages.map((usage, index) => ({ moves: [{ say: `Answer ${index}.` }], usage })));
      const turns = [await run({ text: 'Remember the heron.' }), await run(), await run({ model: second })];
      await reopen();
      turns.push(await run({ effort: first.efforts[1] }));

      expect(server.turns.at(-1)).toMatchObject({ model: wireId(first), effort: first.efforts[1] });
      expect(lastRequest()).toMatch(/Remember the heron\.[^]*Answer 2\./);
      const spent = turns.map(({ host }) => {
        const sum = (key: 'input' | 'output'): number =>
          host.eventsOf('usage').reduce((total, { usage }) => total + usage[key], 0);
        return { input: sum('input'), output: sum('output') };
      });
      expect(spent).toEqual(usages);
    });

    test('a lost session is reported, and nothing is sent', async () => {
      await run();
      await reopen({ resume: (subject.loseSession ?? changeUuids)(resume ?? '') });
      const outcome = await session?.run(turnRequest({ model: first }), createRecordingHost());
      expect(outcome).toMatchObject({ status: 'failed', failure: { kind: 'session-lost' } });
      expect(server.turns).toHaveLength(1);
    });

    test.each(REFUSALS)('%s fails as itself, and the next turn works', { timeout: 40_000 }, async (refusal) => {
      server.respond = () => ({ refuse: refusal });
      expect((await run()).outcome).toMatchObject({ status: 'failed', failure: { kind: refusal } });
      await expectNextTurnToWork();
    });

    test('a cut stream doubles no text', async () => {
      server.script({ moves: [{ say: 'The whole answer.' }], cut: 'drop' });
      server.respond = () => 'The whole answer.';
      const { outcome, host } = await run();
      expect({ outcome, text: host.text }).toEqual({ outcome: DONE, text: 'The whole answer.' });
    });
  });
}
