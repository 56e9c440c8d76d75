import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type { Browser } from 'playwright';
import type { ScriptedServer } from '../scripted/server.ts';
import { setUpClaudeCode } from '../support/claude-code.ts';
import { setUpCodex } from '../support/codex.ts';
import { setUpLocalProvider } from '../support/local-provider.ts';
import type { Client } from '../support/relevo.ts';
import { createSandbox, type Sandbox } from '../support/sandbox.ts';
import { Writer } from './writer.ts';

export type AgentName = 'claude' | 'codex' | 'local';

export interface Settings {
  runs: number;
  client: Client;
  browser: Browser;
  /** A folder with Relevo as npm installs it. */
  installed: string;
  /** The folder in which CloudCLI was installed. */
  cloudCli: string | undefined;
}

/** A new computer with both agents, a local provider and a project in Git. */
export interface Lab extends Settings {
  sandbox: Sandbox;
  servers: Record<AgentName, ScriptedServer>;
  /** Every lab's starts from the same seed, so all subjects get the same texts. */
  writer: Writer;
  record(row: string, value: number): void;
  /** Runs when the lab is taken down, also after a failure. */
  defer(cleanUp: () => Promise<unknown>): void;
  git(...args: string[]): Promise<unknown>;
}

export const PROJECT_FILES = 500;
const TIME_LIMIT_MINUTES = 8;

export async function inLab(
  settings: Settings,
  record: Lab['record'],
  work: (lab: Lab) => Promise<void>,
): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const sandbox = stack.adopt(createSandbox(), (each) => each.remove());
  const servers = {
    claude: await setUpClaudeCode(sandbox),
    codex: await setUpCodex(sandbox),
    local: await setUpLocalProvider(sandbox),
  };
  for (const server of Object.values(servers)) stack.defer(() => server.close());
  const lab: Lab = {
    ...settings,
    sandbox,
    servers,
    writer: new Writer(),
    record,
    defer: (cleanUp) => stack.defer(() => cleanUp().then(() => {})),
    git: (...args) => execa('git', args, { cwd: sandbox.project, env: sandbox.env, extendEnv: false }),
  };
  await lab.git('init');
  await commitFiles(lab, PROJECT_FILES, () => lab.writer.code(40));
  const limit = sleep(TIME_LIMIT_MINUTES * 60_000, undefined, { ref: false }).then(() => {
    throw new Error(`It took more than ${TIME_LIMIT_MINUTES} minutes`);
  });
  await Promise.race([work(lab), limit]);
}

/** Adds files to the project, some fifty to a folder, and returns their paths. */
export async function commitFiles(lab: Lab, count: number, content: () => string): Promise<string[]> {
  const { sandbox, writer } = lab;
  let folder = '';
  const paths = Array.from({ length: count }, (_, index) => {
    if (index % 50 === 0) folder = `src/${writer.word()}/${writer.word()}`;
    return `${folder}/${writer.word()}-${writer.word()}-${index}.ts`;
  });
  for (const path of paths) sandbox.write(join(sandbox.project, path), content());
  await lab.git('add', '.');
  // Git's upkeep would go on in the background, during the measurement.
  await lab.git('-c', 'maintenance.auto=false', 'commit', '--quiet', '--message', 'Add files');
  return paths;
}

/** The clock of the scripted servers and of the page. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}
