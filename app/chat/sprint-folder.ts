import { basename, join } from 'node:path';
import { SPRINTS_FOLDER, sprintFolders } from '../projects/documents.ts';
import { isFolder } from '../projects/project.ts';
import type { Services } from '../services.ts';
import type { Chat } from './chat.ts';

/**
 * The folder for this sprint's documents. Its number is claimed in the database, so that two chats never take the same
 * one, even in different worktrees or processes. Undefined for a team that leaves no documents.
 *
 * @param preferred A folder to take although it exists, unless another chat has it.
 */
export function claimSprintFolder({ database }: Services, chat: Chat, preferred?: string): string | undefined {
  const { project, flow, workspace } = chat;
  if (flow.folder) return flow.folder;
  if (!project.config.team.steps.some((step) => step.document)) return undefined;
  const number = database.transaction(() => {
    type Row = { number: number | null };
    const own = database.get<Row>(
      'SELECT number FROM sprint_folders WHERE chat_id = ? AND sprint = ?',
      chat.id,
      flow.sprint,
    );
    if (own?.number) return own.number;
    const claimed = database.get<Row>(
      'SELECT max(number) AS number FROM sprint_folders WHERE project_id = ?',
      project.id,
    );
    const existing = [project.folder, workspace.cwd].flatMap(sprintFolders).map((folder) => Number(basename(folder)));
    const lastClaimed = claimed?.number ?? 0;
    const wanted = preferred ? Number(basename(preferred)) : 0;
    const next = wanted > lastClaimed ? wanted : Math.max(lastClaimed, ...existing) + 1;
    database.run('INSERT INTO sprint_folders VALUES (?, ?, ?, ?)', project.id, next, chat.id, flow.sprint);
    return next;
  });
  return `${SPRINTS_FOLDER}/${String(number).padStart(2, '0')}`;
}

/** Keeps the folder if a document made it, and otherwise frees its number, so that a greeting leaves no gap. */
export function settleSprintFolder({ database }: Services, chat: Chat, folder: string | undefined): void {
  const { flow, workspace } = chat;
  if (!folder || flow.folder) return;
  if (isFolder(join(workspace.cwd, folder))) return chat.update({ flow: { ...flow, folder } });
  database.run('DELETE FROM sprint_folders WHERE chat_id = ? AND sprint = ?', chat.id, flow.sprint);
  if (chat.state.namedFolder !== folder) chat.update({ namedFolder: folder });
}
