import { fileURLToPath } from 'node:url';
import { buildIfStale, CHECKOUT, installIfStale, isInstalling, run } from './checkout.ts';
import { undoLinkToTemporaryClone } from './git-install.ts';

// The npm scripts. Each works on a fresh clone, so none may import a dependency before it has been installed.
const [task = '', ...args] = process.argv.slice(2);

/** Not in a child process, so that signals reach the program itself and its exit code is ours. */
async function buildAndBecome(script: string): Promise<void> {
  buildIfStale();
  const url = new URL(`../${script}`, import.meta.url);
  process.argv = [process.execPath, fileURLToPath(url), ...args];
  await import(url.href);
}

const TASKS: Record<string, () => Promise<void> | void> = {
  start: () => buildAndBecome('bin/relevo.js'),
  test: () => buildAndBecome('scripts/test.ts'),
  demo: () => buildAndBecome('e2e/demo/demo.ts'),
  bench: () => buildAndBecome('e2e/bench/bench.ts'),
  build: () => run('node', ['scripts/build.ts', ...args]),
  // npm runs it before it packs, and when it installs from Git.
  prepare() {
    buildIfStale();
    undoLinkToTemporaryClone(CHECKOUT, process.env);
  },
  package() {
    buildIfStale();
    run('electron-builder', ['--publish', 'never', ...args]);
  },
  typecheck: () => run('tsc', ['-b']),
  format: () => run('oxfmt', args),
  lint() {
    run('oxlint', ['--type-aware']);
    run('oxfmt', ['--check']);
    run('knip');
  },
};

const chosen = TASKS[task];
if (!chosen) throw new Error(`There is no task "${task}". Use one of: ${Object.keys(TASKS).join(', ')}.`);
if (!isInstalling) {
  installIfStale();
  await chosen();
}
