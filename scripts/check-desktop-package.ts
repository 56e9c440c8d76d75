import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import manifest from '../package.json' with { type: 'json' };

// Usage: check-desktop-package.ts FOLDER. Checks what electron-builder's unpacked Linux target holds.

const [folder] = process.argv.slice(2);
assert(folder, 'Name the unpacked folder');
const resources = join(folder, 'resources');

const files = listPackage(join(resources, 'app.asar'), { isPack: false });
for (const needed of [manifest.main, 'dist/main/preload.cjs', 'dist/renderer/index.html']) {
  assert(files.includes(`/${needed}`), `${needed} is missing`);
}
const expected = /^\/(package\.json|dist(\/(main|renderer|renderer\/assets))?|dist\/.+\.(c?js|css|html|svg|woff2))$/;
const strays = files.filter((file) => !expected.test(file));
assert.deepEqual(strays, [], 'The archive holds more than the build');
const loose = readdirSync(resources).filter((name) => name === 'app' || name === 'app.asar.unpacked');
assert.deepEqual(loose, [], 'There is code outside the archive');

const notices = readFileSync(join(resources, 'THIRD-PARTY-NOTICES.md'), 'utf8');
for (const name of ['@anthropic-ai/claude-agent-sdk', '@fontsource-variable/inter', 'electron-store', 'react']) {
  assert(notices.includes(`\n## ${name} `), `The notices leave out ${name}`);
}

// Each fuse is one character of the executable: 0 or 1.
const wire = await getCurrentFuseWire(join(folder, manifest.name));
const fuse = (option: FuseV1Options): string => String.fromCharCode(wire[option] ?? 0);
assert.equal(fuse(FuseV1Options.RunAsNode), '0');
assert.equal(fuse(FuseV1Options.EnableNodeOptionsEnvironmentVariable), '0');
assert.equal(fuse(FuseV1Options.EnableNodeCliInspectArguments), '0');
assert.equal(fuse(FuseV1Options.OnlyLoadAppFromAsar), '1');

console.log(`${folder}: ${files.length} entries of the build, the notices and the fuses are in place`);
