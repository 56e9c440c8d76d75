// Plain JavaScript with no dependency: this runs on whatever Node the user has, before anything is installed.
const OLDEST = 24;

/**
 * Resolves if this Node is new enough. Otherwise it runs the same command on a Node from conda-forge and exits with it.
 * The PATH stays as it is, so the commands of the user's agents still get the user's own Node.
 *
 * @returns {Promise<void>}
 */
export async function ensureNode24() {
  if (Number.parseInt(process.versions.node) >= OLDEST) {
    // The channel closes if the old Node that started this one is killed.
    process.once('disconnect', () => process.kill(process.pid, 'SIGTERM')).channel?.unref();
    return;
  }
  const { spawn } = await import('node:child_process');
  const child = spawn(await installNode(), process.argv.slice(1), { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  await new Promise(() => child.on('exit', (code) => process.exit(code ?? 1)));
}

/** @returns {Promise<string>} Its executable. */
async function installNode() {
  const { spawnSync } = await import('node:child_process');
  const { existsSync, writeFileSync } = await import('node:fs');
  const { homedir } = await import('node:os');
  const { join } = await import('node:path');
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), `relevo/node-${OLDEST}`);
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  const complete = join(prefix, '.complete');
  if (existsSync(complete)) return node;

  console.error(`Relevo needs Node ${OLDEST} or later, and this is Node ${process.versions.node}.`);
  if (spawnSync('micromamba', ['--version']).status === 0) {
    console.error(`Installing it from conda-forge, once, in ${prefix}`);
    const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', `nodejs=${OLDEST}`];
    // All of its output goes to stderr, because a program may be reading the command's stdout.
    if (spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] }).status === 0) {
      writeFileSync(complete, '');
      return node;
    }
  }
  console.error(`Install Node ${OLDEST} from https://nodejs.org, and run this again.`);
  return process.exit(1);
}
