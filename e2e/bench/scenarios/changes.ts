import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { button } from '../../support/ui.ts';
import { scriptReply, send, type } from '../conversation.ts';
import { commitFiles, PROJECT_FILES, type Lab } from '../lab.ts';
import { timeToScreen } from '../probe.ts';
import { open } from '../products/product.ts';
import { setUpRelevo } from '../products/relevo.ts';
import type { Row, Scenario } from '../scenario.ts';

/** After a turn that changed every file: the wait for their list, plus the wait for the lines of the first. */
function diff(row: Row, files: number, mostRuns: number): Scenario {
  async function relevo(lab: Lab): Promise<void> {
    if (files > PROJECT_FILES) await commitFiles(lab, files - PROJECT_FILES, () => lab.writer.code(40));
    const app = await open(await setUpRelevo(lab, { team: 'quick' }));
    const { page } = app;
    const tab = (name: string): Promise<void> => page.getByRole('tab', { name }).click();
    for (let run = 0; run < Math.min(lab.runs, mostRuns); run++) {
      lab.servers.claude.script([
        { run: `git ls-files src | xargs perl -pi -e 's/await /await ${lab.writer.word()}./'` },
      ]);
      await type(lab, app, 0);
      await Promise.all([send(app, scriptReply(lab, 'claude', { body: 'Done.' })), button(page, 'Allow').click()]);
      await sleep(500);
      const list = await timeToScreen(page, () => tab('Changes'), '[data-file]');
      const lines = await timeToScreen(page, () => page.locator('[data-file="0"]').click(), '[role=dialog] ins');
      await expect(page.getByRole('dialog')).toContainText(`${files} files`);
      lab.record(row.id, list + lines);
      await button(page.getByRole('dialog'), 'Close').click();
      await tab('Flow');
      await page.reload();
    }
  }
  return { rows: [row], measures: { relevo } };
}

/** A command waits for a snapshot of the folder, so that the user's own edits stay out of the turn. */
function command(row: Row, files: number): Scenario {
  async function relevo(lab: Lab): Promise<void> {
    if (files > PROJECT_FILES) await commitFiles(lab, files - PROJECT_FILES, () => '');
    const app = await open(await setUpRelevo(lab, { team: 'quick' }));
    for (let run = 0; run < lab.runs; run++) {
      lab.servers.claude.script([{ run: `touch ${lab.writer.word()}-${run}.txt` }]);
      const reply = scriptReply(lab, 'claude', { body: 'Done.' });
      await type(lab, app, 0);
      const allow = async (): Promise<void> => {
        await button(app.page, 'Allow').waitFor();
        await sleep(1000);
        await button(app.page, 'Allow').click();
      };
      const [{ enterToRequest: clickToRequest }] = await Promise.all([send(app, reply), allow()]);
      lab.record(row.id, clickToRequest);
    }
  }
  return { rows: [row], measures: { relevo } };
}

export const changes: Scenario[] = [
  diff({ id: 'diff', work: 'A diff of 500 files, to its first screen', target: { atMost: 300 } }, 500, Infinity),
  diff({ id: 'diff-x10', work: 'Of 5,000 files', target: { atMost: 300 } }, 5000, 2),
  command({ id: 'command', work: 'Allow a command, to the next request' }, PROJECT_FILES),
  command({ id: 'command-x200', work: 'In 100,000 files' }, 100_000),
];
