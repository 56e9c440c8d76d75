import { delimiter } from 'node:path';
import { execa } from 'execa';
import type { Memory } from './memory.ts';

const SHELL_TIMEOUT_MS = 5000;

/**
 * A launcher gives an app a bare PATH, on which the agents' commands would find none of the user's tools. Asking the
 * login shell can take a second, so only the first start waits for it: later ones begin with its last answer.
 */
export async function adoptLoginPath(env: NodeJS.ProcessEnv, memory: Memory): Promise<void> {
  const { SHELL: shell, TERM: terminal, PATH: given = '' } = env;
  // A terminal has already run the shell's profile. A display manager may leave `dumb` or `linux`, and has not.
  const fromTerminal = terminal !== undefined && terminal !== 'dumb' && terminal !== 'linux';
  if (!shell || fromTerminal) return;

  const adopt = (path: string): void => {
    env.PATH = [...new Set([path, given].join(delimiter).split(delimiter))].filter(Boolean).join(delimiter);
  };
  const remembered = memory.get('loginPath');
  const asking = askShell(shell)
    .then((path) => {
      if (path === undefined || path === remembered) return;
      adopt(path);
      memory.set('loginPath', path);
    })
    .catch(console.error);
  if (remembered === undefined) await asking;
  else adopt(remembered);
}

async function askShell(shell: string): Promise<string | undefined> {
  // A profile may print anything, so the answer is marked. printenv reads the same in every shell, fish included.
  const { stdout } = await execa(shell, ['-i', '-l', '-c', 'echo RELEVO_PATH; /usr/bin/printenv PATH'], {
    stdin: 'ignore',
    stderr: 'ignore',
    detached: true,
    timeout: SHELL_TIMEOUT_MS,
    // An interactive shell ignores SIGTERM.
    killSignal: 'SIGKILL',
    reject: false,
  });
  return /RELEVO_PATH\n(.+)/.exec(stdout)?.[1];
}
