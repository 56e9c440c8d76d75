import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ChatClient, startCore, useSandbox } from '../support/core-client.ts';
import { useAgent } from './agents.ts';
import { draftOf } from './app.ts';

const RUNS = Number(process.env.RELEVO_TEST_RUNS || 12);
const SEED = Number(process.env.RELEVO_TEST_SEED || 7);
const ROLES = ['product-owner', 'developer', 'qa'];
const NAMES = ['Product Owner', 'Full Stack Developer', 'QA'];
const TEAM =
  'name: Trio\nsteps: [{ role: product-owner, gate: true }, { role: developer }, { role: qa, reworkTo: developer }]';

/** What the chat should do, written apart from the core. A turn lasts until an action makes the model reply. */
class Model {
  flow = { sprint: 1, step: 0, phase: 'working', reworks: 0 };
  /** The turn that waits for its reply. */
  running;
  queue = [];
  turns = [];
  shown = [];
  restored = [];

  start(role, text) {
    this.turns.push((this.running = { role, text }));
    if (text) this.shown.push(text);
  }

  send(text, role) {
    if (this.running) this.queue.push({ text, role: role ?? this.running.role });
    else this.start(role ?? this.flow.step, text);
  }

  reply(kind) {
    const { flow } = this;
    const hasTheStep = this.running.role === flow.step;
    if (hasTheStep && flow.phase === 'ready') flow.phase = 'working';
    const handsOff = hasTheStep && (kind === 'handoff' || (kind === 'rework' && flow.step === 2));
    if (handsOff && kind === 'rework' && flow.reworks < 3) this.rework();
    else if (handsOff && kind === 'rework') flow.phase = 'capped';
    else if (handsOff && flow.step === 0) flow.phase = 'gate';
    else if (handsOff) this.advance();
    this.running.ending = handsOff ? 'handoff' : 'none';
    const queued = this.queue.shift();
    if (queued) this.start(queued.role, queued.text);
    else if (handsOff) this.goOn();
    else this.rest();
  }

  cut(ending) {
    this.running.ending = ending;
    const returned = [ending === 'failure' && this.running.text, ...this.queue.splice(0).map(({ text }) => text)];
    this.restored.push(...returned.filter(Boolean));
    this.rest();
  }

  advance() {
    Object.assign(
      this.flow,
      this.flow.step === 2 ? { phase: 'finished' } : { step: this.flow.step + 1, phase: 'ready' },
    );
  }

  rework() {
    Object.assign(this.flow, { step: 1, phase: 'ready', reworks: this.flow.reworks + 1 });
  }

  goOn() {
    if (this.flow.phase === 'ready') this.start(this.flow.step);
    else this.rest();
  }

  rest() {
    this.running = undefined;
    if (this.flow.phase === 'finished')
      this.flow = { sprint: this.flow.sprint + 1, step: 0, phase: 'working', reworks: 0 };
  }
}

const REPLIES = {
  answer: 'Fine.',
  handoff: [{ handoff: { summary: 'Over' } }],
  rework: [{ handoff: { summary: 'Again', outcome: 'rework' } }],
  fail: { status: 400, body: { error: { message: 'No.' } } },
};
const DURING_A_TURN = ['handoff', 'handoff', 'rework', 'rework', 'answer', 'fail', 'stop', 'restart', 'send', 'move'];
const AT_REST = ['send', 'send', 'consult', 'approve', 'approve', 'decline', 'pass', 'move', 'restart', 'stop'];

test(
  'under random actions every turn ends once, no message is lost or doubled, and no step is skipped or repeated',
  { timeout: RUNS * 10_000 },
  async () => {
    const sandbox = useSandbox();
    const server = await useAgent(sandbox, 'local');
    let waiting = [];
    server.respond = (request) =>
      request.latest.includes('Not handed off') ? 'Fine.' : new Promise((reply) => waiting.push({ request, reply }));
    sandbox.write(join(sandbox.project, '.relevo/teams/trio.yaml'), TEAM);
    let core = startCore(sandbox);
    const { projectId } = await core.api.projects.add({ folder: sandbox.project, team: 'trio', agent: 'local' });

    async function play(actions) {
      const ids = await core.api.chats.create({ projectId, reuse: false });
      let chat = await ChatClient.open(core.api, ids.chatId);
      const model = new Model();
      const restored = [];
      waiting = [];

      async function act(action, role, text) {
        const { revision } = chat.view.flow;
        const { flow } = model;
        const twice = (call) => Promise.all([call(), call()]);
        if (action in REPLIES) {
          waiting.at(-1).reply(REPLIES[action]);
          return action === 'fail' ? model.cut('failure') : model.reply(action);
        }
        switch (action) {
          case 'send':
          case 'consult':
            await chat.post(text, action === 'consult' ? ROLES[role] : undefined);
            return model.send(text, action === 'consult' ? role : undefined);
          case 'stop':
            await core.api.composer.stop(ids);
            return model.running && model.cut('stopped');
          case 'restart':
            await core.close();
            core = startCore(sandbox);
            chat = await ChatClient.open(core.api, ids.chatId);
            return model.running && model.cut('interruptedByExit');
          case 'move':
            if (model.running)
              return expect(core.api.flow.moveTo({ ...ids, step: role })).rejects.toThrow('is working');
            await core.api.flow.moveTo({ ...ids, step: role });
            return Object.assign(flow, { step: role, phase: 'ready' });
          case 'pass':
            await twice(() => core.api.flow.pass({ ...ids, revision }));
            model.advance();
            return model.goOn();
          default: {
            const decision = action === 'approve' ? 'proceed' : 'decline';
            await twice(() => core.api.flow.decide({ ...ids, revision, decision }));
            if (action === 'decline' && flow.phase !== 'capped') return undefined;
            if (action === 'decline') model.rework();
            else if (flow.phase === 'gate' || flow.phase === 'capped') model.advance();
            return model.goOn();
          }
        }
      }

      for (const [index, [choice, role]] of [...actions, []].entries()) {
        await act((model.running ? DURING_A_TURN : AT_REST)[choice] ?? 'stop', role, `Message ${index}.`);
        const state = () => ({
          flow: chat.view.flow,
          running: Boolean(chat.view.running),
          queue: chat.view.queue.map(({ text }) => text),
          requests: waiting.length,
        });
        await expect.poll(state, { interval: 2, timeout: 5000 }).toMatchObject({
          flow: model.flow,
          running: Boolean(model.running),
          queue: model.queue.map(({ text }) => text),
          requests: model.turns.length,
        });
        if (model.running) continue;
        // The user takes back whatever returned to the composer.
        restored.push(...(await draftOf(chat)).split('\n\n').filter(Boolean));
        await core.api.composer.saveDraft({ ...ids, text: '' });
        await chat.idle();
      }

      const entries = [];
      for (let more = true; more;) {
        const page = await core.api.chats.page({ ...ids, from: 'after', seq: entries.at(-1)?.seq ?? 0 });
        entries.push(...page.entries);
        more = page.hasLater;
      }
      const story = entries.flatMap(({ kind, role, notice, summary }) => {
        if (kind === 'turn') return role.id;
        if (kind === 'notice')
          return ['stopped', 'interruptedByExit', 'unexpected'].filter((code) => code === notice.code);
        return kind === 'failure' || (kind === 'handoff' && ['Over', 'Again'].includes(summary)) ? kind : [];
      });
      expect(story).toEqual(
        model.turns.flatMap(({ role, ending }) => [ROLES[role], ...(ending === 'none' ? [] : [ending])]),
      );
      expect(entries.filter(({ kind }) => kind === 'user').map(({ text }) => text)).toEqual(model.shown);
      expect(restored).toEqual(model.restored);
      for (const [index, { role, text = 'the work' }] of model.turns.entries()) {
        const { text: all, body } = waiting[index].request;
        expect(all).toContain(`You are the ${NAMES[role]} on`);
        expect(body.messages.at(-1).content.includes(text) || all.includes('Go on with my last request')).toBe(true);
      }
    }

    const actions = fc.array(fc.tuple(fc.nat(9), fc.nat(2)), { minLength: 30, maxLength: 40 });
    await fc.assert(fc.property(actions, play), { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: true });
  },
);
