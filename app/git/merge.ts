import type { MergeResult } from '#shared/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { commitPending } from './commit.ts';
import { diffTrees, parseRaw } from './objects.ts';
import { privateGit } from './private-git.ts';
import { projectPath, type Repository } from './repository.ts';
import { fields, type Git } from './run.ts';
import { pendingPaths, requireIdentity, requireIdle } from './status.ts';
import { userGit } from './user-git.ts';
import { obstaclesTo } from './working-files.ts';
import { currentBranch, openCheckout, type Worktree } from './worktrees.ts';

/**
 * Commits the worktree's pending work with `message`, then merges it into the project's checkout. The merge is worked
 * out in memory and the checkout only fast-forwards to it, so it is either untouched or fully merged.
 */
export async function mergeWorktree(
  repository: Repository,
  worktree: Worktree,
  { message }: { message: string },
): Promise<MergeResult> {
  const { branch, base } = worktree;
  const projectGit = await userGit(repository);
  await requireIdle(repository, projectGit);
  if ((await currentBranch(projectGit)) !== base) throw new NoticeError({ code: 'gitNotOnBase', base });

  const checkout = await openCheckout(repository, worktree.root);
  const checkoutGit = checkout && (await userGit(checkout));
  if (checkout && checkoutGit) await commitPending(checkout, await pendingPaths(checkoutGit), message);
  const tip = (await (checkoutGit ?? projectGit)(['rev-parse', '--verify', checkout ? 'HEAD' : `refs/heads/${branch}`]))
    .text;
  const head = (await projectGit(['rev-parse', 'HEAD'])).text;
  const ancestor = (await projectGit(['merge-base', head, tip], { accept: [1] })).text;
  if (ancestor === tip) return { merged: [] };

  const inProject = (paths: string[]): string[] => paths.map((path) => projectPath(repository, path));
  const result = ancestor === head ? { commit: tip } : await mergeCommit(projectGit, { head, tip, branch });
  if ('conflicts' in result) return { conflicts: inProject(result.conflicts) };

  const { changes } = parseRaw(await diffTrees(privateGit(repository), head, result.commit));
  const changed = new Set(changes.map(({ path }) => path));
  const localEdits = new Set(
    (await pendingPaths(projectGit)).map(({ path }) => path).filter((path) => changed.has(path)),
  );
  // Ignored files are in no status, and Git would overwrite them.
  const deleted = new Set(changes.filter(({ status }) => status === 'D').map(({ path }) => path));
  for (const { path } of changes.filter(({ status }) => status === 'A')) {
    for (const obstacle of await obstaclesTo(repository.root, path)) {
      if (!deleted.has(obstacle)) localEdits.add(obstacle);
    }
  }
  if (localEdits.size > 0) return { localEdits: inProject([...localEdits].sort()) };

  const withHooks = await userGit(repository, { hooks: true });
  const options = ['--ff-only', '--quiet', '--no-autostash', '--no-overwrite-ignore', '--no-verify-signatures'];
  // The branch's own options could turn this into a squash, or name a strategy to run.
  await withHooks([`--config-env=branch.${base}.mergeOptions=RELEVO_NONE`, 'merge', ...options, result.commit], {
    env: { RELEVO_NONE: '' },
  });
  return { merged: inProject([...changed]) };
}

async function mergeCommit(
  git: Git,
  { head, tip, branch }: { head: string; tip: string; branch: string },
): Promise<{ commit: string } | { conflicts: string[] }> {
  const renames = ['-c', 'merge.renames=true', '-c', 'merge.directoryRenames=conflict'];
  const merge = await git([...renames, 'merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', head, tip], {
    accept: [1, 129],
  });
  if (merge.code === 129) throw new NoticeError({ code: 'gitTooOldToMerge', branch });
  const [tree = '', ...conflicts] = fields(merge);
  if (merge.code === 1) return { conflicts };

  await requireIdentity(git);
  // Unlike `commit`, `commit-tree` does not read this setting.
  const signs = (await git(['config', '--type=bool', '--default=false', 'commit.gpgSign'])).text === 'true';
  const args = ['commit-tree', ...(signs ? ['-S'] : []), '-p', head, '-p', tip, '-m', `Merge branch '${branch}'`, tree];
  return { commit: (await git(args)).text };
}
