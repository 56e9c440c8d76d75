import { posix } from 'node:path';
import { roleById } from '../chat/chat-routes.ts';
import type { Chat } from '../chat/chat.ts';
import { mayWrite } from '../chat/rules.ts';
import { SPRINTS_FOLDER } from '../projects/documents.ts';
import type { Services } from '../services.ts';
import { capture, keepChanges } from './capture.ts';
import { changesEntry, storeChanges, storedTurns } from './turn-changes.ts';

/** Closes the checkpoints that a killed process left open, so that those turns can be reviewed and undone. */
export async function recoverChat(services: Services, chat: Chat): Promise<void> {
  const { database, workspaces } = services;
  if (chat.run || chat.row.running) return;
  for (const { turnId, role, changes: stored } of storedTurns(database, chat.id, ['open', null])) {
    const repository = await workspaces.repository({ ...chat.workspace, cwd: stored.cwd });
    const turn = {
      turnId,
      mayWrite: (path: string) => roleMayWrite(chat, role.id, path),
      writes: () => stored.writes,
      unheld: () => [],
      isCertain: () => false,
    };
    const canLook = typeof repository === 'object';
    const latest =
      canLook && stored.open === 'behind'
        ? await capture(services, repository, stored, turn).catch(() => stored)
        : stored;
    const changes = { ...latest, open: undefined, watch: undefined };
    const isRecorded = database.transaction(() => {
      // Another call or process may have got here first.
      if (!storedTurns(database, chat.id, ['turn', turnId])[0]?.changes.open) return false;
      storeChanges(database, chat.id, turnId, changes);
      return changes.files.length > 0 && Boolean(chat.transcript.append(changesEntry(turnId, changes)));
    });
    if (isRecorded && canLook) services.background(keepChanges(services, repository, chat.id, changes));
  }
}

/** The turn's own limits died with it, and with them the number of its sprint's folder. */
function roleMayWrite(chat: Chat, roleId: string, path: string): boolean {
  const isItsDocument = chat.project.config.team.steps.some(
    ({ role, document }) =>
      role === roleId && document === posix.basename(path) && path.startsWith(`${SPRINTS_FOLDER}/`),
  );
  return (
    isItsDocument || mayWrite({ workspace: chat.workspace, writes: roleById(chat, roleId)?.writes ?? 'all' }, path)
  );
}
