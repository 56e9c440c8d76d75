import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { createSandbox, type Sandbox } from '#e2e/support/sandbox.ts';
import { environmentFor, locateProgram } from './locate.ts';

// A name that no computer has in its system folders, so that only what the test installs is found.
const NAME = 'relevo-test-agent' as 'claude';

let sandbox: Sandbox;
beforeEach(() => void (sandbox = createSandbox()));
afterEach(() => sandbox.remove());

function install(folder: string) {
  const path = sandbox.write(join(folder, NAME), '#!/usr/bin/env node\nconsole.log("ran");\n');
  chmodSync(path, 0o755);
  return path;
}

test("prefers the PATH, then the installers' folders, then the checkout", async () => {
  const checkout = join(sandbox.root, 'checkout');
  const env = { HOME: sandbox.home, PATH: `${checkout}/node_modules/.bin:${sandbox.bin}` };
  expect(await locateProgram(NAME, { env, checkout })).toBeUndefined();
  for (const folder of [join(checkout, 'node_modules/.bin'), join(sandbox.home, '.local/bin'), sandbox.bin]) {
    const path = install(folder);
    expect(await locateProgram(NAME, { env, checkout })).toBe(path);
  }
});

test('skips relative PATH entries, folders and files that cannot run', async () => {
  install(sandbox.project);
  sandbox.write(join(sandbox.bin, NAME), 'Not a program');
  mkdirSync(join(sandbox.data, NAME));
  const PATH = [relative(process.cwd(), sandbox.project), '', sandbox.bin, sandbox.data].join(':');
  expect(await locateProgram(NAME, { env: { PATH } })).toBeUndefined();
});

test('a configured path is the only one tried, and may start with ~', async () => {
  install(sandbox.bin);
  const search = { env: sandbox.env, configuredPath: `~/mis programas/${NAME}` };
  expect(await locateProgram(NAME, search)).toBeUndefined();
  const path = install(join(sandbox.home, 'mis programas'));
  expect(await locateProgram(NAME, search)).toBe(path);
});

test('finds a program under the prefix that the user gave npm', async () => {
  sandbox.write(join(sandbox.home, '.npmrc'), 'fund=false\r\nprefix = ${HOME}/mis paquetes\r\n');
  const path = install(join(sandbox.home, 'mis paquetes/bin'));
  expect(await locateProgram(NAME, { env: sandbox.env })).toBe(path);
});

test("with a launcher's bare PATH, finds the newest Node version's copy and can run it", async () => {
  const env = { HOME: sandbox.home, PATH: sandbox.project };
  install(join(sandbox.home, '.nvm/versions/node/v9.11.2/bin'));
  const newest = install(join(sandbox.home, '.nvm/versions/node/v24.1.0/bin'));
  symlinkSync(process.execPath, join(dirname(newest), 'node'));
  expect(await locateProgram(NAME, { env })).toBe(newest);
  expect((await execa(newest, { env: await environmentFor(newest, env), extendEnv: false })).stdout).toBe('ran');
});
