import { randomUUID } from 'node:crypto';
import { execa } from 'execa';

export const MARK_VARIABLE = 'RELEVO_CODEX_PROCESS';

/** Prints the id of every process whose environment holds the mark, which the script has as `$0`. */
const FIND_MARKED =
  process.platform === 'linux'
    ? `grep -lsF "${MARK_VARIABLE}=$0" /proc/[0-9]*/environ | cut -d/ -f3`
    : `ps -AEww -o pid= -o command= | awk -v mark="$0" 'index($0, "${MARK_VARIABLE}=" mark) { print $1 }'`;

const SCRIPT = `read _
for signal in TERM KILL; do
  marked=$(${FIND_MARKED})
  [ -z "$marked" ] && exit
  kill -s $signal $marked
  sleep 0.3
done`;

export interface Reaper {
  /** The value of `MARK_VARIABLE` for the process to guard. */
  mark: string;
  /** Ends every marked process now. The same happens by itself when Relevo dies. */
  reap(): Promise<unknown>;
}

/**
 * Codex gives each command a session of its own and never tells its id, so when Codex is killed no process group
 * leads to them. What they do inherit is the environment: the reaper finds them by a mark in it.
 */
export function startReaper(): Reaper {
  const mark = randomUUID();
  // Windows ends a process's descendants with it: libuv puts them in a job object.
  if (process.platform === 'win32') return { mark, reap: () => Promise.resolve() };
  const reaper = execa('/bin/sh', ['-c', SCRIPT, mark], {
    env: { PATH: '/usr/bin:/bin' },
    extendEnv: false,
    stdio: ['pipe', 'ignore', 'ignore'],
    // Out of our process group, so that a kill of the whole group leaves it alive to do its job.
    detached: true,
    reject: false,
  });
  return {
    mark,
    async reap() {
      reaper.stdin.end();
      await reaper;
    },
  };
}
