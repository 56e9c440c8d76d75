#!/usr/bin/env node
import { ensureNode24 } from './node-24.js';

await ensureNode24();

// An import of node:fs would load Node's streams as well, which `relevo --help` does not need.
const { existsSync } = process.getBuiltinModule('node:fs');
const { join } = process.getBuiltinModule('node:path');
const root = join(import.meta.dirname, '..');

if (!existsSync(join(root, 'dist/package.json'))) {
  console.error(`Relevo is not built. Run "npm run build" in ${root}`);
  process.exit(1);
}
if (existsSync(join(root, 'scripts/build.ts'))) process.env.RELEVO_CHECKOUT = root;

// The default folder is under the shared temporary one, where another user could plant code.
const cache = process.env.XDG_CACHE_HOME || join(process.getBuiltinModule('node:os').homedir(), '.cache');
process.getBuiltinModule('node:module').enableCompileCache(join(cache, 'relevo/compiled'));

// Early releases of Node 24 call node:sqlite experimental, which a user can do nothing about.
process.removeAllListeners('warning').on('warning', (warning) => {
  if (warning.name !== 'ExperimentalWarning') console.error(warning);
});

await import(new URL('../dist/main/cli.js', import.meta.url).href);
