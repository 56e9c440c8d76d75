import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, posix, resolve } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';
import { createPrivateFolder } from './private-git.ts';
import { gitIn, type Environment } from './run.ts';
import { userGit } from './user-git.ts';

export interface RepositoryOptions {
  env: Environment;
  /** Whether the folder's Git configuration may run programs. */
  trusted: boolean;
  /** Relevo's data folder. */
  home: string;
}

export interface Repository extends RepositoryOptions {
  /** The project folder, with symlinks resolved. */
  folder: string;
  /** The top of the checkout that holds the project. */
  root: string;
  /** From the root to the project: empty, or ending in `/`. */
  prefix: string;
  gitDir: string;
  /** What linked worktrees share: objects, refs and configuration. */
  commonDir: string;
  objectFormat: string;
  /** Relevo's own Git directory for this project, in `home`. It is only a cache. */
  privateDir: string;
}

/** Throws a notice for a repository that Git refuses, such as a damaged one or another user's. */
export async function openRepository(
  cwd: string,
  options: RepositoryOptions,
): Promise<Repository | 'no-git' | 'no-repository'> {
  if (!(await hasGit(options.env))) return 'no-git';
  if (!existsSync(cwd)) return 'no-repository';

  const folder = await realpath(cwd);
  const questions = ['--is-inside-work-tree', '--show-toplevel', '--show-prefix', '--git-dir', '--git-common-dir'];
  const answer = await gitIn(folder, options.env)(
    ['rev-parse', '--path-format=absolute', ...questions, '--show-object-format'],
    { accept: [128] },
  );
  const [inside, root = '', prefix = '', gitDir = '', commonDir = '', objectFormat = ''] = answer.text.split('\n');
  if (inside === 'false' || answer.errors.includes('not a git repository')) return 'no-repository';
  if (answer.code !== 0) throw new NoticeError({ code: 'gitFailed', detail: answer.errors });

  const { env, trusted, home } = options;
  const place = { env, trusted, home, folder, root: resolve(root), prefix, gitDir, commonDir, objectFormat };
  if (prefix) {
    // A folder that the enclosing repository ignores, as dotfile repositories do, would only give empty snapshots.
    const ignored = await (await userGit(place))(['check-ignore', '-q', `./${prefix.slice(0, -1)}`], { accept: [1] });
    if (ignored.code === 0) return 'no-repository';
  }
  return { ...place, privateDir: await createPrivateFolder(place) };
}

export async function initRepository(cwd: string, env: Environment): Promise<void> {
  const git = gitIn(cwd, env);
  const branch = await git(['config', '--default', 'main', 'init.defaultBranch']);
  await git(['init', '--quiet', `--initial-branch=${branch.text}`]);
}

/** A path from the root as a path from the project folder. One outside the project starts with `../`. */
export function projectPath({ prefix }: Repository, path: string): string {
  return posix.relative(`/${prefix}`, `/${path}`);
}

/** Git before 2.32 ignores the variables that keep configuration out. macOS has a `git` that only fails. */
async function hasGit(env: Environment): Promise<boolean> {
  const version = await gitIn(dirname(process.execPath), env)(['--version']).catch(() => undefined);
  const [, major, minor] = /(\d+)\.(\d+)/.exec(version?.text ?? '') ?? [];
  return Number(major) * 1000 + Number(minor) >= 2032;
}
