import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { descendantsOf, stillRunning } from '#e2e/support/processes.ts';
import { CHECKOUT, createSandbox } from '#e2e/support/sandbox.ts';

let sandbox;
beforeEach(() => void (sandbox = createSandbox()));
afterEach(() => sandbox.remove());

/** Runs a command on a Node that says that it is version 20. The one that it starts tells the truth. */
function runOnOldNode(body, ...args) {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.0.0" })';
  const prelude = `await (await import(${JSON.stringify(join(CHECKOUT, 'bin/node-24.js'))})).ensureNode24();`;
  const script = sandbox.write(join(sandbox.root, 'command.mjs'), prelude + body);
  const env = { HOME: sandbox.home, PATH: sandbox.bin };
  return execa(process.execPath, ['--import', pretend, script, ...args], { env, extendEnv: false, reject: false });
}

function installMicromamba() {
  const script = `#!/bin/sh
[ "$1" = create ] || exit 0
echo "$*" | /usr/bin/tee -a "$HOME/calls"
/bin/mkdir -p "$5/bin" && /bin/ln -s "${process.execPath}" "$5/bin/node"
`;
  chmodSync(sandbox.write(join(sandbox.bin, 'micromamba'), script), 0o755);
}

test('without micromamba, it says what to install and runs nothing', async () => {
  const result = await runOnOldNode('console.log("ran")');
  expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('Install Node 24 from') });
});

test('with micromamba, it installs Node once, and keeps the arguments, the PATH, stdout and the exit code', async () => {
  installMicromamba();
  const body = 'console.log(process.versions.node, process.argv[2], process.env.PATH); process.exitCode = 3;';
  const expected = { exitCode: 3, stdout: `${process.versions.node} dos palabras ${sandbox.bin}` };
  expect(await runOnOldNode(body, 'dos palabras')).toMatchObject(expected);
  expect(await runOnOldNode(body, 'dos palabras')).toMatchObject({ ...expected, stderr: '' });
  expect(readFileSync(join(sandbox.home, 'calls'), 'utf8')).toMatch(/^create .* -c conda-forge nodejs=24\n$/);
});

test('killing the old Node ends the new one', async () => {
  installMicromamba();
  const old = runOnOldNode('console.log("running"); setTimeout(() => {}, 60_000);');
  await once(old.stdout, 'data');
  const children = descendantsOf(old.pid);
  expect(children).toHaveLength(1);
  old.kill('SIGKILL');
  await expect.poll(() => stillRunning(children)).toEqual([]);
});
