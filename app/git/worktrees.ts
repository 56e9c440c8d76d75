import { existsSync } from 'node:fs';
import { mkdir, realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathsOf } from '#shared/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { uncommittedChanges } from './commit.ts';
import { parseRaw } from './objects.ts';
import { privateFolderOf } from './private-git.ts';
import { openRepository, projectPath, type Repository } from './repository.ts';
import { fields, literal, type Git } from './run.ts';
import { pendingPaths } from './status.ts';
import { resolveName, userGit } from './user-git.ts';
import { headTree } from './user-index.ts';

/** Plain data, fit to store. Every function here takes the project's own repository, not the worktree's. */
export interface Worktree {
  /** The top of the new checkout. */
  root: string;
  /** The project inside it: where the chat works. */
  folder: string;
  branch: string;
  /** The branch that it started from and merges into. */
  base: string;
}

/** Checks out the project's last commit in `folder`, on a new branch. */
export async function createWorktree(
  repository: Repository,
  { folder, branch }: { folder: string; branch: string },
): Promise<Worktree> {
  const git = await userGit(repository);
  if (!(await resolveName(git, 'HEAD'))) throw new NoticeError({ code: 'gitNoCommit' });
  const base = await currentBranch(git);
  if (!base) throw new NoticeError({ code: 'gitNoBranch' });
  const name = await git(['check-ref-format', '--branch', branch], { accept: [128] });
  if (name.code !== 0 || name.text !== branch) throw new NoticeError({ code: 'gitBadBranchName', branch });
  if (await resolveName(git, `refs/heads/${branch}`)) throw new NoticeError({ code: 'gitBranchExists', branch });

  await git(['branch', '--no-track', branch, 'HEAD']);
  let isAdded = false;
  try {
    await git(['worktree', 'add', '--no-checkout', resolve(folder), branch]);
    isAdded = true;
    const root = await realpath(folder);
    // A step of its own, since `includeIf` can give the new checkout drivers that the project's does not have.
    await (
      await userGit({ ...repository, root })
    )(['reset', '--hard', '--quiet', '--no-recurse-submodules']);
    const project = resolve(root, repository.prefix);
    await mkdir(project, { recursive: true });
    return { root, folder: project, branch, base };
  } catch (error) {
    if (isAdded) await git(['worktree', 'remove', '--force', resolve(folder)]);
    await git(['branch', '-D', branch]);
    throw error;
  }
}

/** The project's ignored files and folders, which a new worktree lacks. */
export async function ignoredInProject(repository: Repository): Promise<string[]> {
  const options = ['-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listed = await (await userGit(repository))(['ls-files', ...options, '--', literal(repository.prefix)]);
  return fields(listed).map((path) => projectPath(repository, path));
}

export async function worktreeState(
  repository: Repository,
  worktree: Worktree,
): Promise<{ uncommitted: string[]; unmergedCommits: number }> {
  const git = await userGit(repository);
  const checkout = await openCheckout(repository, worktree.root);
  // The agent may have left the branch, so the checkout's HEAD counts too.
  const head = checkout && (await resolveName(await userGit(checkout), 'HEAD'));
  const tips = [`refs/heads/${worktree.branch}`, ...(head ? [head] : [])];
  const merged = ['HEAD', `refs/heads/${worktree.base}`];
  const count = await git(['rev-list', '--count', '--ignore-missing', ...tips, '--not', ...merged, '--']);
  const uncommitted = checkout ? await pendingWork(checkout) : [];
  return {
    uncommitted: uncommitted.map((path) => projectPath(repository, path)),
    unmergedCommits: Number(count.text),
  };
}

/** The pending paths that hold something. A rename or a deletion that is staged and has been reversed on disk does not. */
async function pendingWork(checkout: Repository): Promise<string[]> {
  const git = await userGit(checkout);
  const pending = (await pendingPaths(git)).map(({ path }) => path);
  if (pending.length === 0) return [];
  const head = await headTree(checkout, git);
  const [onDisk, staged] = await Promise.all([
    uncommittedChanges(checkout),
    git(['diff-index', '--cached', '--raw', '-z', '-M100%', '--diff-filter=dr', head]),
  ]);
  const work = new Set([...onDisk.files.flatMap(pathsOf), ...parseRaw(fields(staged)).changes.map(({ path }) => path)]);
  return pending.filter((path) => work.has(path) || path.endsWith('/'));
}

/** Removes the checkout, with its ignored files, and its branch. Without `discard`, refuses while it holds any work. */
export async function removeWorktree(
  repository: Repository,
  worktree: Worktree,
  { discard = false }: { discard?: boolean } = {},
): Promise<void> {
  const { root, branch } = worktree;
  if (!discard) {
    const { uncommitted, unmergedCommits: commits } = await worktreeState(repository, worktree);
    if (uncommitted.length > 0 || commits > 0)
      throw new NoticeError({ code: 'gitWorktreeHasWork', branch, files: uncommitted.length, commits });
  }

  const git = await userGit(repository);
  const checkout = await openCheckout(repository, root);
  if (checkout) {
    const checkoutGit = await userGit(checkout);
    if (!discard) await checkoutGit(['read-tree', '--reset', await headTree(checkout, checkoutGit)]);
    // Git checks once more, with the checkout's configuration; and it keeps one whose submodules hold repositories.
    await checkoutGit(['-C', repository.root, 'worktree', 'remove', ...(discard ? ['--force'] : []), root]);
  } else await git(['worktree', 'remove', root], { accept: existsSync(root) ? [] : [128] });
  if (await resolveName(git, `refs/heads/${branch}`)) await git(['branch', '-D', branch]);
  for (const prefix of new Set(['', repository.prefix])) {
    await rm(privateFolderOf({ ...repository, root, prefix }), { recursive: true, force: true });
  }
}

/** Nothing, if the user has deleted it. */
export async function openCheckout(repository: Repository, root: string): Promise<Repository | undefined> {
  if (!existsSync(join(root, '.git'))) return undefined;
  const checkout = await openRepository(root, repository);
  if (checkout === 'no-git') throw new NoticeError({ code: 'gitMissing' });
  return checkout === 'no-repository' ? undefined : checkout;
}

export async function currentBranch(git: Git): Promise<string> {
  return (await git(['branch', '--show-current'])).text;
}
