import { stat } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, relative, sep } from 'node:path';
import { z } from 'zod';
import { runProgram } from '../../run-program.ts';
import { confine } from './paths.ts';
import { programOptions } from './run.ts';
import { defineTool } from './tool.ts';

const TIMEOUT_MS = 30_000;
/** A pattern that no line matches, so that the files without a match are all the files. */
const NOTHING = 'a^';

export const searchTool = defineTool({
  name: 'search',
  description: "Finds matching lines in the project's files, except ignored ones. Without a pattern, lists the files.",
  input: z.object({
    pattern: z.string().nullish().describe('A POSIX extended regular expression. Lower case matches any case.'),
    path: z.string().nullish().describe('A folder or a file.'),
    glob: z.string().nullish().describe('Such as *.ts'),
  }),
  async plan({ pattern, path: given, glob }, context) {
    const { cwd } = context;
    const path = await confine(given || '.', cwd);
    const isFolder = (await stat(path)).isDirectory();
    const place = relative(cwd, path).replaceAll(sep, '/');
    const folder = place && `${place.replaceAll(/[*?[\\]/g, '\\$&')}/`;
    const files = isFolder
      ? ['--exclude-standard', '--', `:(glob)${folder}**/${glob || '*'}`]
      : ['--', `:(literal)${place}`];
    if (glob?.split(/[/\\]/).includes('..')) throw new Error('A glob cannot hold "..". Use "path".');
    const matching = pattern
      ? ['-I', '--line-number', ...(pattern === pattern.toLowerCase() ? ['--ignore-case'] : []), '-e', pattern]
      : ['--files-without-match', '-e', NOTHING];
    return {
      action: { kind: 'search', query: pattern || glob || '*', ...(given && { path }) },
      async run() {
        // `git grep` knows .gitignore, follows no link and can be killed. With no repository, it reads none of the
        // project's Git settings.
        const grep = ['-c', 'core.quotePath=false', 'grep', '--no-index', '--no-color', '-E'];
        const { output, exitCode, problem } = await runProgram(
          ['git', '-C', cwd, ...grep, ...matching, ...files],
          // Not in the project: Windows looks for a program in the current folder first.
          {
            ...programOptions(context),
            cwd: dirname(process.execPath),
            env: { ...context.env, GIT_DIR: devNull },
            timeout: TIMEOUT_MS,
          },
        );
        if (problem || (exitCode !== 0 && exitCode !== 1)) return { output: problem ?? output, failed: true };
        return { output: output.replaceAll('\r\n', '\n') || '[No matches]' };
      },
    };
  },
});
