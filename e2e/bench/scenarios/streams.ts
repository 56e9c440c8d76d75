import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { scriptReply, send, type } from '../conversation.ts';
import type { Lab } from '../lab.ts';
import { takeLongTasks, watchFor } from '../probe.ts';
import { open, type App } from '../products/product.ts';
import { setUpRelevo } from '../products/relevo.ts';
import { compared, type Row, type Scenario } from '../scenario.ts';
import { cpuMilliseconds, meterOf } from '../usage.ts';
import type { Writer } from '../writer.ts';

/** Each of these takes ten seconds or so. */
const MOST_RUNS = 3;
const SECTIONS_IN_100_KB = 143;
/** 2,000 deltas a second. */
const INTERVAL = 0.5;

/** Streams a reply. Its long tasks include those of the second after it, when highlighting may end. */
async function stream(lab: Lab, app: App, body: string, deltaSize: number): Promise<{ tasks: number[]; lag: number }> {
  await type(lab, app, 500);
  await takeLongTasks(app.page);
  const { lastTokenToDom } = await send(app, scriptReply(lab, 'claude', { body, deltaSize, interval: INTERVAL }));
  await sleep(1000);
  return { tasks: await takeLongTasks(app.page), lag: lastTokenToDom };
}

const longReply: Scenario = {
  rows: [
    { id: 'd1', work: '100 KB reply: long tasks in total', target: { times: 0.03, subject: 'cloudcli' } },
    { id: 'd2', work: 'Its last token to the DOM', target: { times: 0.02, subject: 'cloudcli' } },
  ],
  measures: compared(async (lab, product) => {
    const app = await open(product);
    for (let run = 0; run < Math.min(lab.runs, MOST_RUNS); run++) {
      await app.newChat();
      const { tasks, lag } = await stream(lab, app, lab.writer.sections(SECTIONS_IN_100_KB), 5);
      await expect(app.page.locator('pre span[class*=token]').last(), 'highlighted code').toBeAttached();
      lab.record(
        'd1',
        tasks.reduce((sum, task) => sum + task, 0),
      );
      lab.record('d2', lag);
    }
  }),
};

/**
 * A huge reply at 200 KB a second, at its usual size and `factor` times that. Its cost is linear if the processor time
 * for a kilobyte, in the page and the core together, stays about the same.
 */
function hugeReply(
  id: string,
  name: string,
  factor: number,
  write: (writer: Writer, scale: number) => string,
): Scenario {
  const [larger, noLongTask] = [`${id}-x${factor}`, { atMost: 100 }];
  const linear = { times: 1.25, subject: 'relevo', row: `${id}-cost` } as const;
  const rows: Row[] = [
    { id, work: `${name}: longest task, 0 if under 50`, target: noLongTask },
    { id: larger, work: `The same at ${factor} times the size`, target: noLongTask },
    { id: `${id}-cost`, work: `${name}: processor time`, unit: 'ms/KB' },
    { id: `${larger}-cost`, work: `The same at ${factor} times the size`, unit: 'ms/KB', target: linear },
  ];
  async function relevo(lab: Lab): Promise<void> {
    const app = await open(await setUpRelevo(lab));
    const meter = await meterOf(app.page);
    const cpu = async (): Promise<number> => cpuMilliseconds(app.pid) + (await meter.cpuMilliseconds());
    const measure = async (row: string, scale: number): Promise<void> => {
      await app.newChat();
      const [body, before] = [write(lab.writer, scale), await cpu()];
      const { tasks } = await stream(lab, app, body, 100);
      lab.record(row, Math.max(0, ...tasks));
      lab.record(`${row}-cost`, ((await cpu()) - before) / (body.length / 1000));
    };
    for (let run = 0; run < Math.min(lab.runs, MOST_RUNS); run++) await measure(id, 1);
    await measure(larger, factor);
  }
  return { rows, measures: { relevo } };
}

const typingWhileStreaming: Scenario = {
  rows: [{ id: 'typing', work: 'Typing while four chats stream: longest frame', target: { atMost: 50 } }],
  measures: {
    async relevo(lab) {
      const app = await open(await setUpRelevo(lab));
      const { page } = app;
      for (let chat = 0; chat < 4; chat++) {
        await app.newChat();
        // 200 deltas a second in each, for longer than the measurement.
        const reply = scriptReply(lab, 'claude', { body: lab.writer.sections(400), deltaSize: 5, interval: 5 });
        const begun = await watchFor(page, reply.firstMarker);
        await type(lab, app, 0);
        await page.keyboard.press('Enter');
        await begun.stamp();
      }
      await page.evaluate(() => probe.countFrames());
      for (let run = 0; run < lab.runs; run++) {
        await page.keyboard.type(lab.writer.words(10).slice(0, 20), { delay: 100 });
        lab.record('typing', await page.evaluate(() => Math.max(...probe.frames.splice(0))));
      }
      await expect(page.getByRole('navigation').getByRole('img', { name: 'Working' })).toHaveCount(4);
    },
  },
};

export const streams: Scenario[] = [
  longReply,
  hugeReply('code', 'A code block of 5,000 lines', 10, (writer, scale) => writer.codeBlock(5000 * scale)),
  hugeReply('table', 'A table of 2,000 rows', 10, (writer, scale) => writer.table(2000 * scale)),
  hugeReply('reply', 'A reply of 1 MB', 3, (writer, scale) => writer.sections(10 * SECTIONS_IN_100_KB * scale)),
  typingWhileStreaming,
];
