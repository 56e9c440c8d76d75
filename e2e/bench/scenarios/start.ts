import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { execa } from 'execa';
import type { Lab } from '../lab.ts';
import { lastAction, watchFor } from '../probe.ts';
import { open, type App, type Exchange, type Product } from '../products/product.ts';
import { addProjects } from '../products/relevo-data.ts';
import { setUpRelevo } from '../products/relevo.ts';
import { compared, type Scenario } from '../scenario.ts';
import { residentMebibytes } from '../usage.ts';

/** Records how long the product takes to accept a character. The first start fills its caches, and does not count. */
async function timeStarts(lab: Lab, product: Product, row: string): Promise<void> {
  await (await open(product)).stop();
  for (let run = 0; run < lab.runs; run++) {
    const { page, composer, spawnedAt, stop } = await product.launch();
    await (await watchFor(page, '', composer)).stamp();
    await page.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.focus(), composer);
    await page.keyboard.type('x');
    const typedAt = await lastAction(page);
    await expect(page.locator(composer)).toHaveValue(/x/);
    lab.record(row, typedAt - spawnedAt);
    await page.locator(composer).clear();
    await stop();
  }
}

function scriptBytes({ page }: App): Promise<number> {
  return page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => /\.m?js$/.test(new URL(name).pathname))
      .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
  );
}

function crowdedStart(id: string, projects: number, work: string): Scenario {
  return {
    rows: [{ id, work, target: { times: 1.2, subject: 'relevo', row: 'a' } }],
    measures: {
      async relevo(lab) {
        const product = await setUpRelevo(lab);
        const exchange = (): Exchange[] => [{ message: lab.writer.words(12), reply: lab.writer.words(40) }];
        addProjects(lab, projects, 50, exchange);
        await timeStarts(lab, product, id);
      },
    },
  };
}

export const start: Scenario[] = [
  {
    rows: [{ id: 'a', work: 'Start to a usable composer', target: { times: 0.4, subject: 'cloudcli' } }],
    measures: compared((lab, product) => timeStarts(lab, product, 'a')),
  },
  crowdedStart('crowded', 100, 'The same, with 100 projects and 5,000 chats'),
  crowdedStart('crowded-x10', 1000, 'With 1,000 projects and 50,000 chats'),
  {
    browserOnly: true,
    rows: [
      { id: 'f1', work: 'Server memory at start', unit: 'MiB', target: { times: 0.75, subject: 'cloudcli' } },
      { id: 'f3', work: 'JavaScript loaded at start', unit: 'MB', target: { atMost: 1 } },
      { id: 'f4', work: 'Installed without Electron', unit: 'MiB', target: { atMost: 30 } },
    ],
    measures: compared(async (lab, product) => {
      await (await open(product)).stop();
      const app = await open(product);
      await sleep(1500);
      lab.record('f1', residentMebibytes(app.pid));
      lab.record('f3', (await scriptBytes(app)) / 1e6);
      lab.record('f4', Number.parseInt((await execa('du', ['-sk', product.folder])).stdout) / 1024);
    }),
  },
];
