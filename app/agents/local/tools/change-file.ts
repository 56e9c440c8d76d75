import { isUtf8 } from 'node:buffer';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { unifiedDiff } from '../../diff.ts';
import { HIDDEN_KEY } from '../connection.ts';
import { confine } from './paths.ts';
import { plainText, readTextBytes } from './text-file.ts';
import { defineTool, type Plan, type ToolContext } from './tool.ts';

const BOM = '\uFEFF';

export const writeTool = defineTool({
  name: 'write',
  description: 'Creates a file, with its folders, or replaces all of it. To change a part, use edit.',
  input: z.object({ path: z.string(), content: z.string() }),
  plan: ({ path, content }, context) =>
    planChange(path, context, (before = '', asInFile) => {
      const bom = before.startsWith(BOM) && !content.startsWith(BOM) ? BOM : '';
      return bom + asInFile(content);
    }),
});

export const editTool = defineTool({
  name: 'edit',
  description: 'Replaces text in a file. "old" must match exactly, and only once unless "all" is true.',
  input: z.object({ path: z.string(), old: z.string().min(1), new: z.string(), all: z.boolean().nullish() }),
  plan: (input, context) =>
    planChange(input.path, context, (before, asInFile) => {
      if (before === undefined) throw new Error(`${input.path} does not exist. Use write to create it.`);
      // A file may mix line endings. Those outside the replaced text stay as they are.
      const literal = asInFile(input.old).replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      const pattern = new RegExp(literal.replaceAll(/\r?\n/g, '\\r?\\n'), 'g');
      const matches = before.match(pattern)?.length ?? 0;
      if (matches === 0) throw new Error(`"old" is not in ${input.path}. Read the file and copy the text exactly.`);
      if (matches > 1 && !input.all) {
        throw new Error(`"old" is in ${input.path} ${matches} times. Include more lines, or set "all".`);
      }
      return before.replace(pattern, () => asInFile(input.new));
    }),
});

/** `asInFile` turns the model's text into the file's: its line endings, and the key that was hidden from the model. */
type Change = (before: string | undefined, asInFile: (text: string) => string) => string;

async function planChange(given: string, { cwd, key }: ToolContext, change: Change): Promise<Plan> {
  const path = await confine(given, cwd);
  // A hook or a setting there would run a command that nobody allowed.
  if (relative(cwd, path).toLowerCase().split(sep).includes('.git'))
    throw new Error('Use git to change what is in .git.');
  const bytes = await readTextBytes(path);
  if (bytes && !isUtf8(bytes)) throw new Error(`${given} is not UTF-8, and changing it would damage its characters.`);
  const before = bytes?.toString();
  const lineEnding = before?.match(/\r?\n/)?.[0];
  const after = Buffer.from(
    change(before, (text) => {
      const restored = key && before?.includes(key) ? text.replaceAll(HIDDEN_KEY, () => key) : text;
      return lineEnding ? restored.replaceAll(/\r?\n/g, lineEnding) : restored;
    }),
  );
  return {
    action: { kind: 'edit', files: [{ path, diff: unifiedDiff(plainText(bytes), plainText(after)) }] },
    async run() {
      // The card may have been open for long, and the user allowed this diff and no other.
      if ((await confine(given, cwd)) !== path || !isDeepStrictEqual(await readTextBytes(path), bytes)) {
        throw new Error(`${given} changed in the meantime, so nothing was written. Read it again.`);
      }
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, after);
      return { output: `${bytes ? 'Changed' : 'Created'} ${given}.` };
    },
  };
}
