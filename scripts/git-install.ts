import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * `npm install -g GIT_URL` clones into its cache and runs a second `npm install` there, which inherits `--global` and
 * so links the clone into the prefix. The first then unpacks through that link and deletes the clone, which leaves no
 * `relevo` (seen with npm 11.19). Between the two, this puts back the empty folder that the first had made.
 */
export function undoLinkToTemporaryClone(checkout: string, env: NodeJS.ProcessEnv): void {
  const prefix = env.npm_config_global_prefix;
  const inSecondInstall = env._PACOTE_NO_PREPARE_ !== undefined;
  if (!prefix || inSecondInstall || !basename(checkout).startsWith('git-clone')) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/relevo');
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(checkout)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
