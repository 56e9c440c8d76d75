import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHANGE_LIMITS, type ChangedFile } from '#shared/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { listChanges } from './diffs.ts';
import { diffTrees, objectId, parseRaw, PLACEHOLDER, projectTree } from './objects.ts';
import { privateGit, withScratch } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fields, fieldsInput, type Git } from './run.ts';
import { copyIndex, inspectPaths, onIndex, stagePaths, toBytePath } from './staging.ts';
import { pendingPaths, requireIdentity, requireIdle, type PendingPath } from './status.ts';
import { userGit } from './user-git.ts';
import { headTree, updateUserIndex } from './user-index.ts';

/**
 * What a commit of everything in the project would change, whether staged or not. `from` and `to` are trees for
 * `readFileDiff`. They hold files as Git would commit them, with line endings converted, so they are not snapshots.
 */
export async function uncommittedChanges(
  repository: Repository,
): Promise<{ from: string; to: string; files: ChangedFile[] }> {
  const git = await userGit(repository);
  const [head, paths] = await Promise.all([headTree(repository, git), pendingPaths(git, repository.prefix)]);
  const tree =
    paths.length === 0
      ? head
      : await withScratch(repository, (scratch) =>
          stageOnHead(repository, git, join(scratch, 'index'), {
            head,
            paths,
            maxBytes: CHANGE_LIMITS.snapshotFileBytes,
          }),
        );
  const [from, to] = await Promise.all([projectTree(repository, head), projectTree(repository, tree)]);
  return { from, to, files: await listChanges(repository, from, to) };
}

/** Commits those paths as they are on disk, and returns the commit's id. Whatever else was staged stays staged. */
export async function commitPaths(
  repository: Repository,
  { paths, message }: { paths: readonly string[]; message: string },
): Promise<string> {
  const git = await userGit(repository);
  const wanted = new Set(paths.map((path) => repository.prefix + path));
  const pending = await pendingPaths(git, repository.prefix);
  const commit = await commitPending(
    repository,
    pending.filter(({ path }) => wanted.has(path)),
    message,
  );
  if (!commit) throw new NoticeError({ code: 'gitNothingToCommit' });
  return commit;
}

/**
 * Commits pending paths, if they differ from HEAD. It works on a copy of the index, so a refused commit
 * leaves nothing behind; `git commit --only` would need new files staged first, and fails on a file that became a folder.
 */
export async function commitPending(
  repository: Repository,
  paths: readonly PendingPath[],
  message: string,
): Promise<string | undefined> {
  const git = await userGit(repository);
  await requireIdle(repository, git);
  if (paths.length === 0) return undefined;
  if (!message.trim()) throw new NoticeError({ code: 'gitEmptyMessage' });
  await requireIdentity(git);
  if (!repository.trusted)
    await requireNoFilter(
      git,
      paths.map(({ path }) => path),
    );
  const head = await headTree(repository, git);

  return withScratch(repository, async (scratch) => {
    const index = join(scratch, 'index');
    const tree = await stageOnHead(repository, git, index, { head, paths, maxBytes: Infinity });
    if (tree === head) return undefined;
    const placeholder = objectId(repository, 'blob', PLACEHOLDER);
    const staged = parseRaw(await diffTrees(privateGit(repository), head, tree)).changes;
    const unreadable = staged.find(({ after }) => after.id === placeholder);
    if (unreadable) throw new NoticeError({ code: 'gitFileUnreadable', path: unreadable.path });

    const withHooks = onIndex(await userGit(repository, { hooks: true }), index);
    const result = await withHooks(['commit', '--quiet', '--cleanup=whitespace', '--file=-'], {
      input: message,
      accept: [1],
    });
    if (result.code !== 0) throw new NoticeError({ code: 'gitHookFailed', output: result.errors });

    // From the commit and not from `paths`, since a hook may have formatted or added files.
    const commit = (await git(['rev-parse', 'HEAD'])).text;
    const { changes } = parseRaw(await diffTrees(privateGit(repository), head, commit));
    await updateUserIndex(
      git,
      changes.map(({ path, after }) => [path, after] as const),
    );
    return commit;
  });
}

/** Fills `index` with HEAD plus the working folder's version of `paths`, and returns its tree. */
async function stageOnHead(
  repository: Repository,
  userIndexGit: Git,
  index: string,
  { head, paths, maxBytes }: { head: string; paths: readonly PendingPath[]; maxBytes: number },
): Promise<string> {
  const git = onIndex(userIndexGit, index);
  // The copy knows which files are unchanged, which saves reading them all.
  await copyIndex(join(repository.gitDir, 'index'), index);
  await git(['read-tree', '--reset', head]);

  const files = paths.filter(({ path }) => !path.endsWith('/')).map(({ path }) => toBytePath(path));
  const kinds = await inspectPaths(repository, files, maxBytes);
  for (const [path, kind] of kinds) {
    // A folder with a repository of its own is a submodule: Git records its commit.
    const gitDir = Buffer.from(join(toBytePath(repository.root), path, '.git'), 'latin1');
    if (kind === 'folder' && existsSync(gitDir)) kinds.set(path, 'file');
  }
  for (const { path, isRemoved } of paths) if (isRemoved) kinds.set(toBytePath(path), 'absent');
  await stagePaths(repository, git, kinds);
  return (await git(['write-tree', '--missing-ok'])).text;
}

/** With its filter switched off, a file meant for LFS or encryption would be committed as it is. */
async function requireNoFilter(git: Git, paths: readonly string[]): Promise<void> {
  const answers = fields(await git(['check-attr', '-z', '--stdin', 'filter'], { input: fieldsInput(paths) }));
  const path = paths.find((_, index) => !['unspecified', 'unset'].includes(answers[index * 3 + 2] ?? ''));
  if (path !== undefined) throw new NoticeError({ code: 'gitFilterNeedsTrust', path });
}
