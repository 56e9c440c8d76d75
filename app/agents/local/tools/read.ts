import { readdir, stat } from 'node:fs/promises';
import { z } from 'zod';
import { linesOf } from '../../diff.ts';
import { hideKey } from '../connection.ts';
import { confine } from './paths.ts';
import { plainText, readTextBytes } from './text-file.ts';
import { defineTool } from './tool.ts';

/** Room for the line that says where to go on. */
const FOOTER_CHARACTERS = 100;

export const readTool = defineTool({
  name: 'read',
  description: 'Reads a text file, or lists a folder.',
  input: z.object({
    path: z.string(),
    line: z.number().nullish().describe('The first line to read, from 1.'),
    count: z.number().nullish().describe('How many lines.'),
  }),
  async plan({ path: given, line, count }, { cwd, readableFolders, resultCharacters, key }) {
    const path = await confine(given, cwd, readableFolders);
    return {
      action: { kind: 'read', path },
      async run() {
        const lines = (await stat(path)).isDirectory()
          ? await listFolder(path)
          : linesOf(hideKey(plainText(await readTextBytes(path)), key));
        return { output: page(lines, Math.max(1, line ?? 1), count || Infinity, resultCharacters - FOOTER_CHARACTERS) };
      },
    };
  },
});

async function listFolder(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true });
  return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).toSorted();
}

function page(lines: string[], first: number, count: number, characters: number): string {
  const shown: string[] = [];
  let room = characters;
  for (const line of lines.slice(first - 1, first - 1 + count)) {
    room -= line.length + 1;
    if (room < 0 && shown.length > 0) break;
    shown.push(line);
  }
  if (shown.length === 0) return lines.length === 0 ? '[Empty]' : `[There are only ${lines.length} lines.]`;
  const last = first + shown.length - 1;
  const footer =
    last < lines.length ? `\n[Lines ${first}-${last} of ${lines.length}. Go on with line=${last + 1}.]` : '';
  return shown.join('\n') + footer;
}
