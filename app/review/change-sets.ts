import { pathsOf, type ChangeSet, type Review, type Scope } from '#shared/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Chat } from '../chat/chat.ts';
import { projectRepository } from '../chat/lifecycle.ts';
import { combineChanges } from '../git/combine.ts';
import { uncommittedChanges } from '../git/commit.ts';
import { listChanges } from '../git/diffs.ts';
import type { Repository } from '../git/repository.ts';
import type { Services } from '../services.ts';
import { recoverChat } from './recovery.ts';
import { storedTurns, type StoredTurn, type TurnChanges } from './turn-changes.ts';

export async function reviewOf(services: Services, chat: Chat): Promise<Review> {
  const { project } = chat;
  if (project.folderMissing) throw new NoticeError({ code: 'folderMissing', folder: project.folder });
  const repository = await services.workspaces.repository({ ...chat.workspace, cwd: project.folder });
  if (typeof repository === 'string') return { git: repository, turns: [] };
  services.chats.recoverAbandoned();
  await recoverChat(services, chat);
  const turns = storedTurns(services.database, chat.id).flatMap(({ changes, ...turn }) => {
    const { open, files, undone = false, kept = [], ignored = [] } = changes;
    return open ? [] : [{ ...turn, files: files.length, undone, kept: undone ? kept : [], ignored }];
  });
  return { git: 'ready', turns };
}

export async function changeSetOf(services: Services, chat: Chat, scope: Scope): Promise<ChangeSet> {
  if (scope.kind === 'uncommitted')
    return { ...(await uncommittedChanges(await workingRepository(services, chat))), flagged: [], contested: [] };
  if (scope.kind === 'turn') return asChangeSet(endedTurn(services, chat, scope.turnId).changes);

  const turns = storedTurns(services.database, chat.id, ['sprint', scope.sprint])
    .filter(({ role, changes }) => !changes.open && role.id === (scope.role ?? role.id))
    .map(({ changes }) => asChangeSet(inForce(changes)))
    .filter(({ files }) => files.length > 0);
  if (turns.length <= 1) return turns[0] ?? { from: '', to: '', files: [], flagged: [], contested: [] };
  // A worktree shares the project's objects, and may be gone by now.
  const repository = await projectRepository(services, chat.project);
  const steps = turns.map(({ from, to, files }) => ({ from, to, paths: files.flatMap(pathsOf) }));
  const { from, to, mixed } = await combineChanges(repository, steps);
  return {
    from,
    to,
    files: await listChanges(repository, from, to),
    flagged: [...new Set(turns.flatMap(({ flagged }) => flagged))],
    contested: [...new Set([...mixed, ...turns.flatMap(({ contested }) => contested)])],
  };
}

export function endedTurn({ database }: Services, chat: Chat, turnId: string): StoredTurn {
  const [turn] = storedTurns(database, chat.id, ['turn', turnId]);
  if (!turn || turn.changes.open) throw new NoticeError({ code: 'gitSnapshotGone' });
  return turn;
}

/** Without what was undone. */
export function inForce(changes: TurnChanges): TurnChanges {
  const kept = new Set(changes.kept);
  return changes.undone ? { ...changes, files: changes.files.filter(({ path }) => kept.has(path)) } : changes;
}

/** The repository of the folder that the chat works in. */
export async function workingRepository({ workspaces }: Services, chat: Chat): Promise<Repository> {
  const repository = await workspaces.repository(chat.workspace);
  if (typeof repository === 'object') return repository;
  if (repository === 'no-git') throw new NoticeError({ code: 'gitMissing' });
  const { worktree } = chat.state;
  throw new NoticeError(
    worktree ? { code: 'gitWorktreeMissing', folder: worktree.root } : { code: 'repositoryNeeded' },
  );
}

function asChangeSet({ before, after, files, flagged, contested }: TurnChanges): ChangeSet {
  return { from: before, to: after, files, flagged, contested };
}
