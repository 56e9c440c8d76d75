import { once } from 'node:events';
import { execa, type Options } from 'execa';
import { guardAgainstOrphan } from '../../watchdog.ts';
import { hideKey } from '../connection.ts';
import { clip, type ToolContext } from './tool.ts';

/** How long to go on reading after the exit. A daemon that left the process group could hold the pipes for ever. */
const DRAIN_MS = 500;

/** Runs a program and keeps the start and end of what it prints. Nothing that it starts outlives it, Stop or Relevo. */
export async function runProcess(
  [program, ...args]: [string, ...string[]],
  options: Pick<Options, 'cwd' | 'shell' | 'env'> & { timeout: number },
  { env, key, turn, resultCharacters }: ToolContext,
): Promise<{ output: string; exitCode: number | undefined; problem?: string }> {
  const subprocess = execa(program, args, {
    ...options,
    env: { ...env, ...options.env },
    extendEnv: false,
    stdin: 'ignore',
    buffer: false,
    reject: false,
    cancelSignal: turn.signal,
    killDescendants: true,
    forceKillAfterDelay: 500,
  });
  if (subprocess.pid === undefined) throw new Error((await subprocess).shortMessage);
  const release = guardAgainstOrphan(-subprocess.pid);
  const pipes = [subprocess.stdout, subprocess.stderr];
  let output = '';
  for (const pipe of pipes) {
    pipe
      .setEncoding('utf8')
      .on('data', (text: string) => (output = clip(hideKey(output + text, key), resultCharacters)));
  }

  await once(subprocess.nodeChildProcess, 'exit');
  subprocess.kill('SIGKILL');
  release();
  const drain = setTimeout(() => pipes.forEach((pipe) => pipe.destroy()), DRAIN_MS);
  const { exitCode, timedOut, signal } = await subprocess;
  clearTimeout(drain);
  const problem = timedOut ? `Ended after ${options.timeout / 1000} s.` : signal && `Ended by ${signal}.`;
  return { output: output.trimEnd(), exitCode, problem };
}
