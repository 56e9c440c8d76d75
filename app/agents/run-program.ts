import { execa, type Options } from 'execa';
import { MARK_VARIABLE, startReaper } from './reaper.ts';

/** How long to go on reading after the exit. A daemon that the reaper cannot find could hold the pipes for ever. */
const DRAIN_MS = 500;

interface ProgramOptions extends Pick<Options, 'cwd' | 'shell'> {
  env: NodeJS.ProcessEnv;
  timeout: number;
  signal: AbortSignal;
  /** Makes what is kept of the output so far, so that it never grows without limit. */
  keep: (output: string) => string;
}

/** Runs a program with no input. Nothing that it starts outlives it, Stop or Relevo. */
export async function runProgram(
  [program, ...args]: [string, ...string[]],
  { env, signal: stop, keep, ...options }: ProgramOptions,
): Promise<{ output: string; exitCode: number | undefined; problem?: string }> {
  const reaper = startReaper();
  const subprocess = execa(program, args, {
    ...options,
    env: { ...env, [MARK_VARIABLE]: reaper.mark },
    extendEnv: false,
    stdin: 'ignore',
    buffer: false,
    reject: false,
    cancelSignal: stop,
    killDescendants: true,
    forceKillAfterDelay: 500,
  });
  const pipes = [subprocess.stdout, subprocess.stderr];
  let output = '';
  for (const pipe of pipes) pipe.setEncoding('utf8').on('data', (text: string) => (output = keep(output + text)));

  await reaper.follow(subprocess.nodeChildProcess);
  const drain = setTimeout(() => pipes.forEach((pipe) => pipe.destroy()), DRAIN_MS);
  const { exitCode, timedOut, signal, shortMessage } = await subprocess;
  clearTimeout(drain);
  const ended = timedOut ? `Ended after ${options.timeout / 1000} s.` : signal && `Ended by ${signal}.`;
  return { output: output.trimEnd(), exitCode, problem: subprocess.pid === undefined ? shortMessage : ended };
}

/** The start and the end of a text, which is where a log says what ran and how it ended. It can be applied again. */
export function clip(text: string, characters: number): string {
  if (text.length <= characters) return text;
  const half = Math.floor(characters / 2);
  return `${text.slice(0, half)}\n[… too long: the middle is left out …]\n${text.slice(-half)}`.toWellFormed();
}
