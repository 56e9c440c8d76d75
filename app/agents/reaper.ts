import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { execa } from 'execa';

export const MARK_VARIABLE = 'RELEVO_PROCESS_MARK';

/** Prints the id of every process whose environment holds the mark, which the script has as `$0`. */
const FIND_MARKED =
  process.platform === 'linux'
    ? `grep -lsF "${MARK_VARIABLE}=$0" /proc/[0-9]*/environ | cut -d/ -f3`
    : `ps -AEww -o pid= -o command= | awk -v mark="$0" 'index($0, "${MARK_VARIABLE}=" mark) { print $1 }'`;

/** The child hears first: an agent that saw its command end would report that to the model. */
const SCRIPT = `read child
read _
kill -s "$1" -- "$child" "-$child"
for signal in TERM 0 0 0 0 0 KILL KILL; do
  marked=$(${FIND_MARKED})
  [ -z "$marked" ] && break
  kill -s $signal $marked
  sleep 0.08
done
kill -s KILL -- "-$child"`;

export interface Reaper {
  /** The value of `MARK_VARIABLE` to start the child with. */
  mark: string;
  /** Resolves once the child has exited, and whatever it left running has been ended. */
  follow(child: ChildProcess): Promise<void>;
}

/**
 * Ends a child and all that it started when it exits or when Relevo dies, however either does. A busy Claude Code
 * otherwise keeps making requests and running tools after a SIGKILL of its parent.
 *
 * The reaper is a shell that holds a pipe from us and acts when that closes. Agents give each command a session of its
 * own, so no process group leads to them all. What they do inherit is the environment, so they are found by a mark in it.
 *
 * @param orphanSignal What the child itself gets first when Relevo dies.
 */
export function startReaper(orphanSignal: 'TERM' | 'KILL' = 'TERM'): Reaper {
  const mark = randomUUID();
  // Windows ends a process's descendants with it: libuv puts them in a job object.
  const reaper =
    process.platform === 'win32'
      ? undefined
      : execa('/bin/sh', ['-c', SCRIPT, mark, orphanSignal], {
          cwd: '/',
          env: { PATH: '/usr/bin:/bin' },
          extendEnv: false,
          stdio: ['pipe', 'ignore', 'ignore'],
          // Out of our process group, so that a kill of the whole group leaves it alive to do its job.
          detached: true,
          reject: false,
        });
  return {
    mark,
    async follow(child) {
      if (child.pid) {
        reaper?.stdin.write(`${child.pid}\n`);
        // Not the end of its output, which a daemon that it started could hold open for ever.
        await new Promise((resolve) => child.once('exit', resolve));
      }
      reaper?.stdin.end();
      await reaper;
    },
  };
}
