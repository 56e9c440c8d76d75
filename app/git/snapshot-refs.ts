import { randomUUID } from 'node:crypto';
import type { Repository } from './repository.ts';
import type { Git } from './run.ts';
import { userGit } from './user-git.ts';

/**
 * Protects snapshots from garbage collection, in addition to those that the chat already keeps. The refs point at
 * trees, not commits, so no history shows them.
 */
export async function keepSnapshots(repository: Repository, chatId: string, trees: readonly string[]): Promise<void> {
  const git = await userGit(repository);
  const kept = new Set(await listRefs(git, chatId, 'objectname'));
  // A new name each time cannot meet a lock that was left by a kill or is held by another process.
  const commands = [...new Set(trees)]
    .filter((tree) => !kept.has(tree))
    .map((tree) => `create ${refsOf(chatId)}${randomUUID()}\0${tree}\0`);
  await updateRefs(git, commands);
}

/** Lets Git's own garbage collection reclaim a chat's snapshots. */
export async function dropSnapshots(repository: Repository, chatId: string): Promise<void> {
  const git = await userGit(repository);
  const refs = await listRefs(git, chatId, 'refname');
  await updateRefs(
    git,
    refs.map((ref) => `delete ${ref}\0\0`),
  );
}

function refsOf(chatId: string): string {
  return `refs/relevo/${chatId.replace(/[^a-z0-9-]/g, (character) => `_${character.charCodeAt(0)}_`)}/`;
}

async function listRefs(git: Git, chatId: string, field: 'objectname' | 'refname'): Promise<string[]> {
  const { text } = await git(['for-each-ref', `--format=%(${field})`, refsOf(chatId)]);
  return text.split('\n').filter(Boolean);
}

async function updateRefs(git: Git, commands: readonly string[]): Promise<void> {
  if (commands.length === 0) return;
  await git(['-c', 'core.logAllRefUpdates=false', 'update-ref', '-z', '--stdin'], { input: commands.join('') });
}
