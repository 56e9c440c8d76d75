import { pathsOf } from '#shared/changes.ts';
import type { Chat } from '../chat/chat.ts';
import { revertChanges } from '../git/undo.ts';
import { unstage } from '../git/user-index.ts';
import type { Services } from '../services.ts';
import { tellAgents } from './agent-notes.ts';
import { endedTurn, workingRepository } from './change-sets.ts';
import { storeChanges } from './turn-changes.ts';

const LISTED_FILES = 50;

/** Undoes a turn or puts it back, but for the files in `except`. With any conflict it changes nothing. */
export async function setUndone(
  services: Services,
  chat: Chat,
  { turnId, undone, except }: { turnId: string; undone: boolean; except: readonly string[] },
): Promise<{ conflicts: string[] }> {
  const { database, workspaces } = services;
  const { role, changes } = endedTurn(services, chat, turnId);
  if (undone === (changes.undone ?? false)) return { conflicts: [] };

  const { before, after, files } = changes;
  const [leftAlone, contested] = [new Set(except), new Set(undone ? changes.contested : [])];
  const chosen = files.filter(({ path }) => !leftAlone.has(path));
  const wasReverted = new Set(changes.reverted);
  const paths = chosen
    .filter(({ path }) => !contested.has(path))
    .flatMap(pathsOf)
    .filter((path) => undone || wasReverted.has(path));
  const [from, to] = undone ? [before, after] : [after, before];
  const checkOnly = chosen.some(({ path }) => contested.has(path));
  const repository = await workingRepository(services, chat);
  const result = await revertChanges(repository, { from, to, paths, checkOnly });
  if ('conflicts' in result) {
    // A rename is one file to the user, and is undone whole or not at all.
    const blocked = new Set([...result.conflicts, ...contested]);
    return {
      conflicts: chosen.filter((file) => pathsOf(file).some((path) => blocked.has(path))).map(({ path }) => path),
    };
  }

  const { reverted } = result;
  const kept = files.map(({ path }) => path).filter((path) => leftAlone.has(path));
  workspaces.forgetFiles();
  database.transaction(() => {
    storeChanges(database, chat.id, turnId, {
      ...changes,
      undone,
      ...(undone && { reverted, kept, stagings: undefined }),
    });
    const entry = chat.transcript.findLast('changes', 'turnId', turnId);
    if (entry) chat.transcript.replace({ ...entry, undone, partly: kept.length > 0 || changes.ignored !== undefined });
    if (reverted.length > 0) tellAgents(chat, noteFor(role.name, undone, reverted));
  });
  if (undone)
    await unstage(repository, changes.stagings ?? [], files.filter(({ path }) => leftAlone.has(path)).flatMap(pathsOf));
  return { conflicts: [] };
}

function noteFor(role: string, undone: boolean, paths: readonly string[]): string {
  const what = undone
    ? `The user undid a turn of ${role}. Its changes are gone from these files; do not make them again unless asked`
    : `The user put back a turn of ${role} that had been undone. Its changes are in these files again`;
  const more = paths.length > LISTED_FILES ? [`and ${paths.length - LISTED_FILES} more`] : [];
  const list = [...paths.slice(0, LISTED_FILES), ...more].map((path) => `- ${path}`);
  return [`${what}. Read a file again before you edit it.`, ...list].join('\n');
}
