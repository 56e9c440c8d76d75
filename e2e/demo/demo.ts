import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { languageOf } from '#shared/messages/catalog.ts';
import { BUILD, startServer } from '../support/built-app.ts';
import { setUpClaudeCode } from '../support/claude-code.ts';
import { setUpCodex } from '../support/codex.ts';
import { CHECKOUT, createSandbox } from '../support/sandbox.ts';
import { sprintScript } from './sprint-script.ts';
import { setStage } from './stage.ts';

// `npm run demo`: the real app and the real agents, with scripted servers where the models would be.

/** All that the app gets of the viewer's environment: how to reach the screen. */
const SCREEN = /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|SSH_CONNECTION|ELECTRON_EXECUTABLE)$/;
const WORD_MILLISECONDS = 35;

const language = languageOf(process.env.LC_ALL || process.env.LANG);
const sandbox = createSandbox();
const servers = [await setUpClaudeCode(sandbox), await setUpCodex(sandbox)];
try {
  const script = sprintScript(sandbox.project, language, () => sleep(WORD_MILLISECONDS));
  for (const server of servers) server.respond = script;
  const setUp = await startServer(sandbox);
  await setStage(setUp.api(), sandbox, language).finally(() => setUp.stop());

  console.error(`Scripted demo: no account is used and no model answers. ${sandbox.root} is deleted when you quit.`);
  const screen = Object.fromEntries(Object.entries(process.env).filter(([name]) => SCREEN.test(name)));
  const app = execa(process.execPath, [join(BUILD, 'main/cli.js'), ...process.argv.slice(2)], {
    env: { ...sandbox.env, ...screen, RELEVO_CHECKOUT: CHECKOUT },
    extendEnv: false,
    stdio: 'inherit',
    reject: false,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.kill(signal));
  process.exitCode = (await app).exitCode;
} finally {
  await Promise.all(servers.map((server) => server.close()));
  sandbox.remove();
}
