import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, release, totalmem, type } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { z } from 'zod';
import { chromiumOnPath } from '../../scripts/find-program.ts';
import { CHECKOUT, createSandbox } from '../support/sandbox.ts';
import { inLab, type Settings } from './lab.ts';
import { cloudCliPackage } from './products/cloudcli.ts';
import { installRelevo } from './products/relevo.ts';
import { Results } from './report.ts';
import type { Measure, Row, Subject } from './scenario.ts';
import { changes } from './scenarios/changes.ts';
import { commandLine } from './scenarios/command-line.ts';
import { endurance } from './scenarios/endurance.ts';
import { history } from './scenarios/history.ts';
import { panels } from './scenarios/panels.ts';
import { start } from './scenarios/start.ts';
import { streams } from './scenarios/streams.ts';
import { turns } from './scenarios/turns.ts';

/*
 * npm run bench -- [--only ROW,ROW] [--runs N] [--client browser|desktop] [--cloudcli FOLDER]
 *
 * The table goes to standard output, and progress to standard error. It exits with 1 if a row could not be measured.
 * CloudCLI's page asks for outside hosts, so compare with it only where loopback is the whole network.
 */
const SCENARIOS = [...start, ...turns, ...streams, ...history, ...panels, ...changes, ...commandLine, ...endurance];
const ROWS = SCENARIOS.flatMap(({ rows }) => rows);

const text = { type: 'string' } as const;
const parsed = z
  .object({
    only: z
      .string()
      .transform((list) => list.split(','))
      .pipe(z.array(z.enum(ROWS.map(({ id }) => id))))
      .optional(),
    runs: z.coerce.number().int().positive().default(5),
    client: z.enum(['browser', 'desktop']).default('browser'),
    cloudcli: z.string().optional(),
  })
  .safeParse(parseArgs({ options: { only: text, runs: text, client: text, cloudcli: text } }).values);
if (parsed.error) {
  console.error(z.prettifyError(parsed.error));
  process.exit(2);
}
const { only, runs, client, cloudcli } = parsed.data;

/** A row that was asked for, or that the target of one refers to. */
function isWanted({ id }: Row): boolean {
  const refersToIt = (row: Row): boolean => !!row.target && 'row' in row.target && row.target.row === id;
  return !only || only.includes(id) || ROWS.filter(refersToIt).some(isWanted);
}

function versionOf(folder: string): string {
  return (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { version: string }).version;
}

await using stack = new AsyncDisposableStack();
const computer = stack.adopt(createSandbox(), (sandbox) => sandbox.remove());
const browser = stack.use(
  await chromium.launch({ executablePath: chromiumOnPath(), env: computer.env, handleSIGINT: false }),
);
// The row under way then fails and clears up after itself, and what was measured before it is still printed.
process.on('SIGINT', () => void browser.close());
const installed = join(computer.root, 'relevo');
installRelevo(installed);
const settings: Settings = { runs, client, browser, installed, cloudCli: cloudcli && resolve(cloudcli) };
const versions = [
  `Relevo ${versionOf(installed)} in ${client === 'desktop' ? 'its own window' : 'the browser'}`,
  ...(cloudcli ? [`CloudCLI ${versionOf(cloudCliPackage(cloudcli))}`] : []),
  `Claude Code ${versionOf(join(CHECKOUT, 'node_modules/@anthropic-ai/claude-code'))}`,
  `Codex ${versionOf(join(CHECKOUT, 'node_modules/@openai/codex'))}`,
  `headless Chromium ${browser.version()}`,
  `Node ${process.versions.node}`,
];

const chosen = SCENARIOS.filter(
  ({ rows, browserOnly }) => rows.some(isWanted) && !(browserOnly && client === 'desktop'),
);
const results = new Results();
const load = (): string | undefined => loadavg()[0]?.toFixed(1);
const loadBefore = load();
for (const { rows, measures } of chosen) {
  for (const [subject, measure] of Object.entries(measures) as [Subject, Measure][]) {
    if ((subject === 'cloudcli' && !cloudcli) || !browser.isConnected()) continue;
    console.error(`${Math.round(process.uptime())} s: ${rows.map(({ id }) => id).join(', ')} on ${subject}`);
    await inLab(settings, (row, value) => results.add(row, subject, value), measure).catch((error: unknown) => {
      console.error(error);
      results.fail(rows, subject, error);
    });
  }
}

console.log(`${results.table(chosen.flatMap(({ rows }) => rows).filter(isWanted))}

Medians, with ranges, of up to ${runs} runs; the slowest rows have fewer. ${versions.join(', ')}.
${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${release()}.
Load average ${loadBefore} before and ${load()} after. It took ${Math.round(process.uptime())} s.`);
for (const failure of results.failures) console.log(`\n${failure.split('\n', 1)[0]}`);
if (results.failures.length > 0) process.exitCode = 1;
