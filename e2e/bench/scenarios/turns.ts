import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../../support/built-app.ts';
import { scriptReply, send, type, type ReplyShape, type TurnTimes } from '../conversation.ts';
import { now, type AgentName, type Lab } from '../lab.ts';
import { watchFor } from '../probe.ts';
import { startBare } from '../products/bare.ts';
import { open, turnEnded, type Product } from '../products/product.ts';
import { setUpRelevo } from '../products/relevo.ts';
import { compared, type Row, type Scenario } from '../scenario.ts';

const FIRST_TYPING = 3000;
const LATER_TYPING = 1000;
const NEAR_BARE = { plus: 15, subject: 'bare' } as const;

type Turn = (typing: number, shape: ReplyShape) => Promise<Omit<TurnTimes, 'lastTokenToDom'>>;

/** One chat, the same for a product and for the bare agent. Only Claude Code's goes on to rows c and b3. */
async function converse(
  lab: Lab,
  agent: AgentName,
  turn: Turn,
  switchModel?: (name: string) => Promise<unknown>,
): Promise<void> {
  const short = { body: lab.writer.words(5) };
  if (agent !== 'claude') {
    lab.record(`b1-${agent}`, (await turn(FIRST_TYPING, short)).enterToRequest);
    lab.record(`b2-${agent}`, (await turn(LATER_TYPING, short)).enterToRequest);
    return;
  }
  lab.record('b1', (await turn(FIRST_TYPING, short)).enterToRequest);
  const followUp = await turn(LATER_TYPING, { body: lab.writer.words(38), silence: 400, interval: 25 });
  lab.record('b2', followUp.enterToRequest);
  lab.record('c', followUp.firstTokenToDom);
  await switchModel?.(followUp.request.model.includes('opus') ? 'Sonnet' : 'Opus');
  const switched = await turn(LATER_TYPING, short);
  assert.notEqual(switched.request.model, followUp.request.model, 'The model did not change');
  lab.record('b3', switched.enterToRequest);
}

async function inProduct(lab: Lab, product: Product, agent: AgentName): Promise<void> {
  const app = await open(product);
  const turn: Turn = async (typing, shape) => {
    await type(lab, app, typing);
    return send(app, scriptReply(lab, agent, shape));
  };
  for (let run = 0; run < lab.runs; run++) {
    if (run > 0) await app.newChat();
    await converse(lab, agent, turn, app.switchModel);
  }
}

async function onBare(lab: Lab, agent: AgentName): Promise<void> {
  for (let run = 0; run < lab.runs; run++) {
    const bare = await startBare(lab, agent);
    const turn: Turn = async (typing, shape) => {
      await sleep(typing);
      const reply = scriptReply(lab, agent, shape);
      const sentAt = now();
      const markedAt = await bare.turn(lab.writer.words(5), reply.firstMarker);
      const request = await reply.request;
      return { request, enterToRequest: request.at - sentAt, firstTokenToDom: markedAt - reply.firstDeltaAt };
    };
    await converse(lab, agent, turn, bare.switchModel);
    await bare.stop();
  }
}

function otherAgent(agent: AgentName, name: string): Scenario {
  return {
    rows: [
      { id: `b1-${agent}`, work: `${name}: Enter to the request, new chat`, target: NEAR_BARE },
      { id: `b2-${agent}`, work: `${name}: the same, follow-up`, target: NEAR_BARE },
    ],
    measures: {
      bare: (lab) => onBare(lab, agent),
      relevo: async (lab) => inProduct(lab, await setUpRelevo(lab, { agent }), agent),
    },
  };
}

/** A page draws the message while the agent prepares its request, on the same cores. This is the core's share alone. */
const codexWithNoPage: Scenario = {
  browserOnly: true,
  rows: ['b1', 'b2'].map((id, index) => ({
    id: `${id}-codex-core`,
    work: index === 0 ? 'Codex with no page open, new chat' : 'The same, follow-up',
    target: { ...NEAR_BARE, row: `${id}-codex` },
  })),
  measures: {
    async relevo(lab) {
      const server = await startServer(lab.sandbox);
      lab.defer(() => server.stop());
      const api = server.api();
      const { projectId } = await api.projects.add({ folder: lab.sandbox.project, trusted: true, agent: 'codex' });
      for (let run = 0; run < lab.runs; run++) {
        const { chatId } = await api.chats.create({ projectId });
        for (const [id, typing] of Object.entries({ b1: FIRST_TYPING, b2: LATER_TYPING })) {
          await api.composer.warm({ chatId });
          await sleep(typing);
          const reply = scriptReply(lab, 'codex', { body: lab.writer.words(5) });
          const sentAt = now();
          await api.composer.send({ chatId, text: lab.writer.words(5) });
          lab.record(`${id}-codex-core`, (await reply.request).at - sentAt);
        }
      }
    },
  },
};

/** From the last delta of the first role's model to the request of the next role's. */
function handoff(row: Row, from: AgentName, to: AgentName): Scenario {
  async function relevo(lab: Lab): Promise<void> {
    const app = await open(await setUpRelevo(lab, { team: 'quick', agent: from, rows: { qa: { agent: to } } }));
    let lastDeltaAt = Number.NaN;
    const pace = (): void => void (lastDeltaAt = now());
    // Codex asks its model once more after the tool's answer.
    lab.servers[from].respond = () => ({ moves: [{ say: 'Done.' }], pace });
    for (let run = 0; run < lab.runs; run++) {
      if (run > 0) await app.newChat();
      lab.servers[from].script(() =>
        sleep(FIRST_TYPING, { moves: [{ handoff: { summary: lab.writer.words(30) } }], pace }),
      );
      const reply = scriptReply(lab, to, { body: lab.writer.words(5) });
      const answered = await watchFor(app.page, reply.lastMarker);
      await type(lab, app, 0);
      await app.page.keyboard.press('Enter');
      await answered.stamp();
      lab.record(row.id, (await reply.request).at - lastDeltaAt);
      await turnEnded(app);
    }
  }
  return { rows: [row], measures: { relevo } };
}

export const turns: Scenario[] = [
  {
    rows: [
      { id: 'b1', work: 'Enter to the model request, new chat', target: { times: 0.25, subject: 'cloudcli' } },
      { id: 'b2', work: 'The same, follow-up', target: NEAR_BARE },
      { id: 'b3', work: 'The same, after a model switch', target: NEAR_BARE },
      { id: 'c', work: 'First token to the DOM', target: { times: 0.03, subject: 'cloudcli' } },
    ],
    measures: {
      bare: (lab) => onBare(lab, 'claude'),
      ...compared((lab, product) => inProduct(lab, product, 'claude')),
    },
  },
  otherAgent('codex', 'Codex'),
  codexWithNoPage,
  otherAgent('local', 'Local model'),
  handoff(
    { id: 'b4', work: 'Handoff to Codex, to its request', target: { plus: 30, subject: 'bare', row: 'b1-codex' } },
    'claude',
    'codex',
  ),
  handoff(
    { id: 'b4-claude', work: 'Handoff to Claude Code', target: { plus: 30, subject: 'bare', row: 'b1' } },
    'codex',
    'claude',
  ),
];
