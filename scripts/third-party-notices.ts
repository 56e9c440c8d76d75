import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** A bundle's modules do not include what a stylesheet imports. */
const IMPORTED_BY_CSS = ['@fontsource-variable/inter', 'tailwindcss'];

const PACKAGE_FOLDER = /^[^\0].*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;

const INTRODUCTION = `# Third-party notices

Relevo includes code from the packages below, each under its own terms.

The Claude Agent SDK (\`@anthropic-ai/claude-agent-sdk\`) is proprietary software of Anthropic PBC, and Relevo's MIT
licence does not cover it. Relevo includes neither Claude Code nor Codex: it runs the copies that you have installed.

The desktop packages also include Electron and Chromium, whose notices are beside the executable.
`;

/** Lists the packages whose code went into any bundle that has the plugin. Vite's own list leaves out workers. */
export function thirdPartyNotices(checkout: string): { plugin: () => Plugin; text: () => string } {
  const folders = new Set(IMPORTED_BY_CSS.map((name) => join(checkout, 'node_modules', name)));
  return {
    plugin: () => ({
      name: 'third-party-notices',
      renderChunk(_code, { moduleIds }) {
        for (const id of moduleIds) {
          const folder = PACKAGE_FOLDER.exec(id)?.[0];
          if (folder) folders.add(folder);
        }
      },
    }),
    text: () => [INTRODUCTION, ...new Set([...folders].map(noticeFor).toSorted())].join('\n'),
  };
}

function noticeFor(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)([.-].*)?$/i.test(file))
    .map(read);
  return `${[`## ${name} ${version}`, `Licence: ${license}`, ...texts].join('\n\n')}\n`;
}
