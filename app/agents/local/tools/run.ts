import { existsSync } from 'node:fs';
import { z } from 'zod';
import { clip, runProgram } from '../../run-program.ts';
import { hideKey } from '../connection.ts';
import { defineTool, type ToolContext } from './tool.ts';

const DEFAULT_SECONDS = 120;
const MOST_SECONDS = 1800;

/** Models write Bash. Without it, the system's own shell runs the command. */
const BASH = existsSync('/bin/bash') ? '/bin/bash' : undefined;
const SHELL_NAME = BASH ? 'bash' : process.platform === 'win32' ? 'cmd.exe' : 'sh';

export function programOptions({
  env,
  key,
  turn,
  resultCharacters,
}: ToolContext): Omit<Parameters<typeof runProgram>[1], 'timeout'> {
  return { env, signal: turn.signal, keep: (output) => clip(hideKey(output, key), resultCharacters) };
}

export const runTool = defineTool({
  name: 'run',
  description: `Runs a ${SHELL_NAME} command in the project's folder, with no input. Background processes end with it.`,
  input: z.object({
    command: z.string().min(1),
    reason: z.string().nullish().describe('A few words for the user.'),
    seconds: z.number().nullish().describe(`Time limit. The default is ${DEFAULT_SECONDS}.`),
  }),
  plan: ({ command, reason, seconds }, context) => ({
    action: { kind: 'command', command, ...(reason && { reason }) },
    async run() {
      const timeout = Math.round(Math.min(seconds && seconds > 0 ? seconds : DEFAULT_SECONDS, MOST_SECONDS) * 1000);
      const options = { ...programOptions(context), cwd: context.cwd, shell: BASH ?? true, timeout };
      const { output, exitCode, problem } = await runProgram([command], options);
      if (exitCode === 0 && !problem) return { output: output || '[No output]' };
      return { output: `${output}\n[${problem ?? `Exit code ${exitCode}`}]`.trimStart(), failed: true };
    },
  }),
});
