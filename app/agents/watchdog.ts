import { execa } from 'execa';

/**
 * Ends a child when Relevo dies, however it dies. A busy Claude Code otherwise keeps making requests and running tools
 * after a SIGKILL of its parent. The watchdog holds a pipe from us and signals when that closes.
 *
 * @param target A process id, or a negative process group id.
 * @returns Call it once the child has ended, before the system can give its id to another process.
 */
export function guardAgainstOrphan(target: number): () => void {
  // Windows ends a process's children with it: libuv puts them in a job object.
  if (process.platform === 'win32') return () => {};
  const script = 'read _; kill -s TERM -- "$0" && sleep 1 && kill -s KILL -- "$0"';
  const watchdog = execa('/bin/sh', ['-c', script, String(target)], {
    env: { PATH: '/usr/bin:/bin' },
    extendEnv: false,
    stdio: ['pipe', 'ignore', 'ignore'],
    // Out of our process group, so that a kill of the whole group leaves it alive to do its job.
    detached: true,
    reject: false,
  });
  return () => void watchdog.kill('SIGKILL');
}
