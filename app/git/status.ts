import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Repository } from './repository.ts';
import { fields, literal, type Git } from './run.ts';

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

export interface PendingPath {
  /** From the root. An untracked repository ends in `/`. */
  path: string;
  /** Taken out of the index and not untracked either: deleted, or ignored from now on, as a leaked secret is. */
  isRemoved: boolean;
}

/** What is staged, edited or untracked under `prefix`. */
export async function pendingPaths(git: Git, prefix = ''): Promise<PendingPath[]> {
  // `dirty` keeps Git out of submodules, whose own configuration could run programs.
  const options = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty'];
  const lines = fields(await git(['status', ...options, '--', literal(prefix)]));
  // A path can be both removed and untracked. Untracked paths come last, and win.
  const states = new Map(lines.map((line) => [line.slice('XY '.length), line.startsWith('D ')]));
  return [...states].map(([path, isRemoved]) => ({ path, isRemoved }));
}

/** Refuses to go on while the user is in the middle of something in this checkout. */
export async function requireIdle({ gitDir }: Repository, git: Git): Promise<void> {
  for (const [marker, operation] of Object.entries(OPERATIONS)) {
    if (existsSync(join(gitDir, marker))) throw new NoticeError({ code: 'gitOperationInProgress', operation });
  }
  // A stash or a squash that met conflicts leaves no marker.
  const unmerged = await git(['ls-files', '--unmerged']);
  if (unmerged.text) throw new NoticeError({ code: 'gitOperationInProgress', operation: 'merge' });
  const lock = join(gitDir, 'index.lock');
  if (existsSync(lock)) throw new NoticeError({ code: 'gitIndexLocked', path: lock });
}

export async function requireIdentity(git: Git): Promise<void> {
  for (const name of ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT']) {
    if ((await git(['var', name], { accept: [128] })).code !== 0) throw new NoticeError({ code: 'gitNoIdentity' });
  }
}
