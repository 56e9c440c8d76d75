import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitFiles } from '../lab.ts';
import { timeToScreen } from '../probe.ts';
import { open } from '../products/product.ts';
import { setUpRelevo } from '../products/relevo.ts';
import type { Scenario } from '../scenario.ts';

const AT_ONCE = { atMost: 50 };

const DIALOGS = [
  { id: 'roles', name: 'the role table', keys: 'ControlOrMeta+Shift+M', selector: '[role=dialog] tbody tr' },
  { id: 'palette', name: 'the palette', keys: 'ControlOrMeta+K', selector: '[role=dialog] [role=option]' },
];

const dialogs = DIALOGS.map(({ id, name, keys, selector }): Scenario => ({
  rows: [
    { id, work: `Open ${name}, for the first time`, target: AT_ONCE },
    { id: `${id}-again`, work: 'Open it again', target: AT_ONCE },
  ],
  measures: {
    async relevo(lab) {
      const { page, composer } = await open(await setUpRelevo(lab));
      for (let run = 0; run < lab.runs; run++) {
        await page.reload();
        await page.locator(composer).waitFor();
        for (const row of [id, `${id}-again`]) {
          await sleep(500);
          lab.record(row, await timeToScreen(page, () => page.keyboard.press(keys), selector));
          await page.getByRole('dialog').press('Escape');
          await page.getByRole('dialog').waitFor({ state: 'detached' });
        }
      }
    },
  },
}));

const pathCompletion: Scenario = {
  rows: [
    { id: 'at', work: '`@` in 100,000 files, first in a message', target: AT_ONCE },
    { id: 'at-again', work: 'A file by its name, after that', target: AT_ONCE },
  ],
  measures: {
    async relevo(lab) {
      const paths = await commitFiles(lab, 100_000, () => '');
      const product = await setUpRelevo(lab);
      // A start for each run, so that the first `@` finds no list in memory.
      for (let run = 0; run < Math.min(lab.runs, 3); run++) {
        const { page, composer, stop } = await open(product);
        const complete = (text: string, shown?: string): Promise<number> =>
          timeToScreen(page, () => page.keyboard.insertText(text), '[role=option]', shown);
        await page.locator(composer).pressSequentially('Have a look at ', { delay: 100 });
        lab.record('at', await complete('@'));
        const name = basename(paths[Math.floor(lab.writer.random() * paths.length)] ?? '');
        lab.record('at-again', await complete(name, name));
        await page.locator(composer).clear();
        await stop();
      }
    },
  },
};

export const panels: Scenario[] = [...dialogs, pathCompletion];
