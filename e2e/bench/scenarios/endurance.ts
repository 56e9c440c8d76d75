import { setTimeout as sleep } from 'node:timers/promises';
import { descendantsOf } from '../../support/processes.ts';
import { scriptReply, send, type } from '../conversation.ts';
import type { Lab } from '../lab.ts';
import { open, type App } from '../products/product.ts';
import { setUpRelevo } from '../products/relevo.ts';
import { compared, type Scenario } from '../scenario.ts';
import { cpuMilliseconds, meterOf, residentMebibytes } from '../usage.ts';

const IDLE_MILLISECONDS = 10_000;

async function quickTurn(lab: Lab, app: App): Promise<void> {
  await type(lab, app, 0);
  await send(app, scriptReply(lab, 'claude', { body: lab.writer.sections(1), deltaSize: 200 }));
}

function agentsOf({ pid }: App): number[] {
  return descendantsOf(pid)
    .filter(({ parent, command }) => parent === pid && /^(\S*node )?\S*\/(claude|codex)\b/.test(command))
    .map((agent) => agent.pid);
}

const idle: Scenario = {
  rows: [
    { id: 'f2', work: 'Idle agent processes after five chats', unit: 'count', target: { atMost: 3 } },
    { id: 'idle', work: 'Then, idle: the core and the page', unit: '% of a core', target: { atMost: 1 } },
    { id: 'idle-agents', work: 'The idle agents themselves', unit: '% of a core' },
    { id: 'idle-traffic', work: 'Requests and socket messages in those 10 s', unit: 'count', target: { atMost: 0 } },
  ],
  measures: compared(async (lab, product) => {
    const app = await open(product);
    const meter = await meterOf(app.page);
    const network = await app.page.context().newCDPSession(app.page);
    await network.send('Network.enable');
    // A socket reports its messages only if it opens while they are being listened to.
    await app.page.reload();
    for (let chat = 0; chat < 5; chat++) {
      if (chat > 0) await app.newChat();
      await quickTurn(lab, app);
    }
    await sleep(5000);
    const agents = agentsOf(app);
    lab.record('f2', agents.length);

    let traffic = 0;
    const count = (): number => traffic++;
    network.on('Network.requestWillBeSent', count);
    network.on('Network.webSocketFrameSent', count).on('Network.webSocketFrameReceived', count);
    const own = async (): Promise<number> => cpuMilliseconds(app.pid) + (await meter.cpuMilliseconds());
    const ofAgents = (): number => agents.reduce((sum, pid) => sum + cpuMilliseconds(pid), 0);
    const [ownBefore, agentsBefore] = [await own(), ofAgents()];
    await sleep(IDLE_MILLISECONDS);
    lab.record('idle', (100 * ((await own()) - ownBefore)) / IDLE_MILLISECONDS);
    lab.record('idle-agents', (100 * (ofAgents() - agentsBefore)) / IDLE_MILLISECONDS);
    // The window's messages go through a port, which cannot be seen from here.
    if (lab.client === 'browser') lab.record('idle-traffic', traffic);
  }),
};

const longChat: Scenario = {
  rows: ['core', 'page'].flatMap((part) => [
    { id: `${part}-500`, work: `Memory of the ${part} after 500 turns`, unit: 'MiB' },
    {
      id: `${part}-1000`,
      work: 'After 1,000',
      unit: 'MiB',
      target: { times: 1.1, subject: 'relevo', row: `${part}-500` },
    },
  ]),
  measures: {
    async relevo(lab) {
      const app = await open(await setUpRelevo(lab));
      const meter = await meterOf(app.page);
      for (let turn = 1; turn <= 1000; turn++) {
        await quickTurn(lab, app);
        // Each request holds the whole conversation.
        lab.servers.claude.requests.length = 0;
        if (turn % 500 > 0) continue;
        lab.record(`core-${turn}`, residentMebibytes(app.pid));
        lab.record(`page-${turn}`, await meter.heapMebibytes());
      }
    },
  },
};

export const endurance: Scenario[] = [idle, longChat];
