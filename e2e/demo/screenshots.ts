import { join } from 'node:path';
import { chromium } from 'playwright';
import { chromiumOnPath } from '../../scripts/find-program.ts';
import { startServer } from '../support/built-app.ts';
import { setUpClaudeCode } from '../support/claude-code.ts';
import { setUpCodex } from '../support/codex.ts';
import { CHECKOUT, createSandbox } from '../support/sandbox.ts';
import { button, runAction } from '../support/ui.ts';
import { sprintScript } from './sprint-script.ts';
import { setStage } from './stage.ts';

// Retakes the README's pictures from the demo: `npm run build && node e2e/demo/screenshots.ts`.

const sandbox = createSandbox();
const servers = [await setUpClaudeCode(sandbox, { account: 'max' }), await setUpCodex(sandbox, { account: 'chatgpt' })];
const script = sprintScript(sandbox.project, 'es');
for (const server of servers) server.respond = script;
const relevo = await startServer(sandbox);
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  await setStage(relevo.api(), sandbox, 'es');
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, deviceScaleFactor: 1.25, locale: 'es' });
  const path = (name: string): string => join(process.argv[2] ?? join(CHECKOUT, 'docs/images'), `${name}.png`);
  await page.goto(relevo.url);
  await page.getByRole('textbox', { name: 'Mensaje' }).press('Enter');
  await button(page, 'Aprobar').click();
  await page.getByText('Una función pura splitBill').first().waitFor();
  await button(page, 'Aprobar').click();
  await button(page, 'Permitir').waitFor();
  await page.getByText('RangeError', { exact: true }).waitFor();
  await page.screenshot({ path: path('chat'), animations: 'disabled' });
  await runAction(page, 'Modelos por rol…');
  await page
    .getByRole('dialog', { name: 'Agente y modelo de cada rol' })
    .screenshot({ path: path('role-table'), animations: 'disabled' });
} finally {
  await browser.close();
  await relevo.stop();
  await Promise.all(servers.map((server) => server.close()));
  sandbox.remove();
}
