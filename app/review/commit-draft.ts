import { pathsOf, type CommitDraft } from '#shared/changes.ts';
import type { Chat } from '../chat/chat.ts';
import { uncommittedShare } from '../git/share.ts';
import { skippedPrograms } from '../git/skipped-programs.ts';
import type { Services } from '../services.ts';
import { inForce, workingRepository } from './change-sets.ts';
import { commitMessage } from './commit-message.ts';
import { storedTurns } from './turn-changes.ts';

/** What the chat has changed since the last commit, and a message for it. */
export async function draftCommit(services: Services, chat: Chat): Promise<CommitDraft> {
  const repository = await workingRepository(services, chat);
  const turns = storedTurns(services.database, chat.id);
  const steps = turns.map(({ changes }) => ({
    from: changes.before,
    to: changes.after,
    head: changes.head,
    paths: inForce(changes).files.flatMap(pathsOf),
  }));
  const [{ own, mixed, oldest }, skipped] = await Promise.all([
    uncommittedShare(repository, steps),
    skippedPrograms(repository),
  ]);
  const [first, previous] = oldest === undefined ? [] : [turns[oldest], turns[oldest - 1]];
  const doubted = new Set(
    turns.slice(oldest).flatMap(({ changes: { files, contested } }) => {
      const named = new Set(contested);
      return files.filter(({ path }) => named.has(path)).flatMap(pathsOf);
    }),
  );
  return {
    message: first ? commitMessage(services, chat, first, previous) : '',
    own: own.filter((path) => !doubted.has(path)),
    mixed: [...mixed, ...own.filter((path) => doubted.has(path))],
    skipped,
  };
}
