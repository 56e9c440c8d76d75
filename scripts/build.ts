import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig, type Plugin } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { thirdPartyNotices } from './third-party-notices.ts';

/*
 * Builds a folder that runs from anywhere, with no node_modules:
 *
 *   renderer/   the page
 *   main/       cli.js, electron.js and preload.cjs, with the chunks that they share
 */
const checkout = join(import.meta.dirname, '..');
const { values } = parseArgs({ options: { out: { type: 'string', default: join(checkout, 'dist') } } });
const out = resolve(values.out);
const folders = { renderer: join(out, 'renderer'), main: join(out, 'main') };

const notices = thirdPartyNotices(checkout);
const common = { configFile: false, publicDir: false, logLevel: 'warn', root: checkout } as const;
const output = { emptyOutDir: false, reportCompressedSize: false };

const renderer: InlineConfig = {
  ...common,
  root: join(checkout, 'renderer'),
  plugins: [react(), tailwindcss(), notices.plugin()],
  // Only a module worker can load its chunks lazily.
  worker: { format: 'es', plugins: () => [notices.plugin()] },
  build: {
    ...output,
    outDir: folders.renderer,
    // The content security policy allows no font in a data URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
  },
};

/** oRPC asks of every message whether it is a form. Naming that class loads Node's HTTP client: 20 ms and 9 MiB. */
const formCheckByTag: Plugin = {
  name: 'form-check-by-tag',
  transform: {
    filter: { id: /@orpc/ },
    handler: (code) => code.replace(/([\w.]+) instanceof FormData\b/g, '($1?.[Symbol.toStringTag] === "FormData")'),
  },
};

const main: InlineConfig = {
  ...common,
  plugins: [formCheckByTag, notices.plugin()],
  ssr: { noExternal: true },
  // ws would look for these optional native add-ons in whatever node_modules is above the build.
  define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
  build: {
    ...output,
    outDir: folders.main,
    ssr: true,
    target: 'node24',
    rolldownOptions: {
      input: { cli: 'app/cli/main.ts', electron: 'electron/main.ts' },
      external: ['electron'],
      output: {
        entryFileNames: '[name].js',
        // Beside the entries, so that `import.meta.dirname` is the same folder in every module.
        chunkFileNames: '[name]-[hash].js',
        // Names stay, for the stack traces in a bug report.
        minify: { mangle: false, compress: true },
      },
    },
  },
};

/** A sandboxed preload is one CommonJS file. */
const preload: InlineConfig = {
  ...common,
  build: {
    emptyOutDir: false,
    outDir: folders.main,
    ssr: 'electron/preload.ts',
    rolldownOptions: { external: ['electron'], output: { format: 'cjs', entryFileNames: 'preload.cjs' } },
  },
};

// Written last, so it marks a whole build. It also makes the folder an Electron app of ES modules.
const marker = join(out, 'package.json');
const { name, productName, version, type } = manifest;

if (existsSync(join(folders.renderer, 'main.tsx')))
  throw new Error(`${out} holds source code. Build into another folder.`);
await Promise.all([marker, folders.renderer, folders.main].map((path) => rm(path, { recursive: true, force: true })));
await Promise.all([renderer, main, preload].map((config) => build(config)));
await writeFile(join(out, 'THIRD-PARTY-NOTICES.md'), notices.text());
await writeFile(marker, JSON.stringify({ name, productName, version, type, main: 'main/electron.js' }));
