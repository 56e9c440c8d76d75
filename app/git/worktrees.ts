import { existsSync } from 'node:fs';
import { mkdir, realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';
import { privateFolderOf } from './private-git.ts';
import { openRepository, projectPath, type Repository } from './repository.ts';
import type { Git } from './run.ts';
import { pendingPaths } from './status.ts';
import { resolveName, userGit } from './user-git.ts';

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
  const uncommitted = checkout ? await pendingPaths(await userGit(checkout)) : [];
  return {
    uncommitted: uncommitted.map(({ path }) => projectPath(repository, path)),
    unmergedCommits: Number(count.text),
  };
}

/** Removes the checkout, with its ignored files, and its branch. Refuses while it holds any work. */
export async function removeWorktree(repository: Repository, worktree: Worktree): Promise<void> {
  const { root, branch } = worktree;
  const { uncommitted, unmergedCommits: commits } = await worktreeState(repository, worktree);
  if (uncommitted.length > 0 || commits > 0) {
    throw new NoticeError({ code: 'gitWorktreeHasWork', branch, files: uncommitted.length, commits });
  }

  const git = await userGit(repository);
  const checkout = await openCheckout(repository, root);
  // Git checks once more, with the checkout's configuration; and it keeps one whose submodules hold repositories.
  if (checkout) await (await userGit(checkout))(['-C', repository.root, 'worktree', 'remove', root]);
  else await git(['worktree', 'remove', root], { accept: existsSync(root) ? [] : [128] });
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
