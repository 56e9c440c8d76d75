import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { chromium } from 'playwright';
import { findElectron, hasDisplay } from '#app/cli/find-electron.ts';
import { CHECKOUT, run } from './checkout.ts';
import { chromiumOnPath, findProgram } from './find-program.ts';

async function installBrowser(): Promise<void> {
  if (chromiumOnPath() ?? existsSync(chromium.executablePath())) return;
  console.error('Installing a browser for the tests…');
  const options = { stdio: 'inherit', preferLocal: true, reject: false } as const;
  if (!(await execa('playwright', ['install', 'chromium'], options)).failed) return;
  // Machines that cannot reach Playwright's downloads are mostly containers, which can reach their own packages.
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) {
    console.error('Playwright could not download its browser. Install Chromium, and run this again.');
    process.exit(1);
  }
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', 'chromium'], { DEBIAN_FRONTEND: 'noninteractive' });
}

async function testDesktop(): Promise<void> {
  const args = ['test', '--project=desktop'];
  const needsXvfb = !hasDisplay(process.env);
  if (needsXvfb && !findProgram('xvfb-run')) return skipDesktop('there is no display, and no xvfb-run');
  const electron = await findElectron(CHECKOUT, () => console.error('Downloading Electron…'));
  if (!electron) return skipDesktop('Electron could not be downloaded, and ELECTRON_EXECUTABLE is not set');
  if (needsXvfb) run('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', 'playwright', ...args]);
  else run('playwright', args);
}

function skipDesktop(reason: string): void {
  console.error(`The desktop tests were skipped: ${reason}.`);
  // CI promises to have run them.
  if (process.env.RELEVO_TEST_DESKTOP === 'required') process.exitCode = 1;
}

await installBrowser();
run('vitest', ['run']);
run('playwright', ['test', '--project=browser']);
await testDesktop();
