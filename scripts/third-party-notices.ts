import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The file in which Vite lists the packages whose code went into a bundle. */
export const BUNDLED_PACKAGES = 'packages.json';

/** Vite does not see what a stylesheet imports. */
const IMPORTED_BY_CSS = ['@fontsource-variable/inter', 'tailwindcss'];

const INTRODUCTION = `# Third-party notices

Relevo includes code from the packages below, each under its own terms.

The Claude Agent SDK (\`@anthropic-ai/claude-agent-sdk\`) is proprietary software of Anthropic PBC, and Relevo's MIT
licence does not cover it. Relevo includes neither Claude Code nor Codex: it runs the copies that you have installed.

The desktop packages also include Electron and Chromium, whose notices are beside the executable.
`;

interface BundledPackage {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

export async function writeThirdPartyNotices(bundleFolders: string[], file: string): Promise<void> {
  const found = await Promise.all([...bundleFolders.map(takeList), ...IMPORTED_BY_CSS.map(readPackage)]);
  const sections = found.flat().map(({ name, version, identifier, text }) => {
    return `## ${name} ${version}\n\nLicence: ${identifier ?? 'see below'}\n\n${text ?? ''}`.trim();
  });
  await writeFile(file, `${[INTRODUCTION.trim(), ...new Set(sections.toSorted())].join('\n\n')}\n`);
}

async function takeList(folder: string): Promise<BundledPackage[]> {
  const file = join(folder, BUNDLED_PACKAGES);
  const list = JSON.parse(await readFile(file, 'utf8')) as BundledPackage[];
  await rm(file);
  return list;
}

async function readPackage(name: string): Promise<BundledPackage> {
  const read = (file: string): Promise<string> =>
    readFile(join(import.meta.dirname, '../node_modules', name, file), 'utf8');
  const { version, license } = JSON.parse(await read('package.json')) as { version: string; license: string };
  return { name, version, identifier: license, text: await read('LICENSE') };
}
