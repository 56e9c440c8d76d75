import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { setUpCodex } from '#e2e/support/codex.ts';
import { createSandbox } from '#e2e/support/sandbox.ts';

// Usage: check-command.ts PREFIX… Checks the `relevo` that npm installed in each prefix, on both real agents.

const MAX_MIB = 30;
const AGENTS = { claude: setUpClaudeCode, codex: setUpCodex };

function checkContents(prefix: string): void {
  const folder = join(prefix, 'lib/node_modules/relevo');
  assert(realpathSync(folder).startsWith(realpathSync(prefix)), 'It is a link to another folder, not an installation');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  assert(names.includes('dist/THIRD-PARTY-NOTICES.md'), 'It has no third-party notices');
  const agents = names.filter((name) => /node_modules\/@(anthropic-ai|openai)$/.test(name));
  assert.deepEqual(agents, [], 'It includes an agent');
  const mebibytes = names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 2 ** 20;
  assert(mebibytes <= MAX_MIB, `It takes ${mebibytes} MiB`);
  console.log(`${prefix}: ${mebibytes.toFixed(1)} MiB`);
}

async function checkUse(prefix: string, agent: keyof typeof AGENTS): Promise<void> {
  const sandbox = createSandbox();
  const model = await AGENTS[agent](sandbox);
  const relevo = join(prefix, 'bin/relevo');
  const run = execa({ cwd: sandbox.project, env: sandbox.env, extendEnv: false, stdin: 'ignore', timeout: 60_000 });
  try {
    model.script('The installed copy answers.');
    await run(relevo, ['init', '--agent', agent, '--trust']);
    const { stdout } = await run(relevo, ['run', 'Is the installed copy there?']);
    assert.match(stdout, /The installed copy answers\./);
    assert.match(model.turns[0]?.text ?? '', /Is the installed copy there\?/);

    const server = run(relevo, ['serve']);
    const [url] = (await once(createInterface(server.stdout), 'line')) as [string];
    assert.match(await (await fetch(url)).text(), /<title>Relevo/);
    server.kill();
    await server;
    console.log(`${prefix}: ran a turn on ${agent}, and served the page`);
  } finally {
    await model.close();
    sandbox.remove();
  }
}

const prefixes = process.argv.slice(2);
assert(prefixes.length > 0, 'Name the prefixes to check');
for (const prefix of prefixes) {
  checkContents(prefix);
  await checkUse(prefix, 'claude');
  await checkUse(prefix, 'codex');
}
