import { setTimeout as sleep } from 'node:timers/promises';
import type { Lab } from '../lab.ts';
import { timeToScreen } from '../probe.ts';
import { open, type Exchange, type Product } from '../products/product.ts';
import { addProjects } from '../products/relevo-data.ts';
import { setUpRelevo } from '../products/relevo.ts';
import { compared, type Scenario } from '../scenario.ts';
import { wordOfRank } from '../writer.ts';

/** As Relevo and CloudCLI render one. */
const PARAGRAPH = 'p, div.mb-2';

/** Each run is in a page that has just loaded on a new chat, so that nothing of the long one is at hand. */
async function timeOpening(lab: Lab, product: Product, row: string, messages: number): Promise<void> {
  const { writer } = lab;
  let lastMarker = '';
  const exchanges = Array.from({ length: messages / 2 }, () => ({
    message: writer.words(12),
    reply: `${writer.sections(1)}\n\n${(lastMarker = writer.marker())}`,
  }));
  const link = product.addChat('The long chat', exchanges);
  const app = await open(product);
  for (let run = 0; run < lab.runs; run++) {
    if (run > 0) {
      await app.newChat();
      await app.page.reload();
      await app.page.locator(app.composer).waitFor();
      await sleep(1000);
    }
    lab.record(row, await timeToScreen(app.page, () => link(app.page).click(), PARAGRAPH, lastMarker));
  }
}

/** The ranks differ from run to run, so that no query finds its pages in a cache. */
const QUERIES: Record<string, { work: string; query: (run: number) => string }> = {
  search: { work: 'Search over 1,000,000 messages: a word', query: (run) => wordOfRank(5000 + run * 997) },
  'search-common': { work: 'One of the commonest words', query: (run) => wordOfRank(1 + run) },
  'search-two': {
    work: 'A rare word and a common one',
    query: (run) => `${wordOfRank(9000 + run * 997)} ${wordOfRank(20 + run)}`,
  },
};

const search: Scenario = {
  rows: Object.entries(QUERIES).map(([id, { work }]) => ({ id, work, target: { atMost: 100 } })),
  measures: {
    async relevo(lab) {
      const { writer } = lab;
      const product = await setUpRelevo(lab);
      const exchange = (): Exchange => ({ message: writer.words(8), reply: writer.words(24) });
      addProjects(lab, 20, 50, () => Array.from({ length: 500 }, exchange));
      const { page } = await open(product);
      const field = page.getByRole('dialog').getByRole('combobox');
      for (let run = 0; run < lab.runs; run++) {
        for (const [row, { query }] of Object.entries(QUERIES)) {
          await page.keyboard.press('ControlOrMeta+K');
          await field.focus();
          await sleep(200);
          lab.record(row, await timeToScreen(page, () => page.keyboard.insertText(query(run)), '[role=option] mark'));
          await page.keyboard.press('Escape');
          await field.waitFor({ state: 'detached' });
        }
      }
    },
  },
};

export const history: Scenario[] = [
  {
    rows: [{ id: 'e', work: 'Open a chat of 1,000 messages', target: { times: 0.2, subject: 'cloudcli' } }],
    measures: compared((lab, product) => timeOpening(lab, product, 'e', 1000)),
  },
  {
    rows: [{ id: 'e-x100', work: 'Of 100,000 messages', target: { times: 1.5, subject: 'relevo', row: 'e' } }],
    measures: { relevo: async (lab) => timeOpening(lab, await setUpRelevo(lab), 'e-x100', 100_000) },
  },
  search,
];
