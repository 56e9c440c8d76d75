import { lineTotals, type ChangedFile } from '#shared/changes.ts';
import type { EntryBody, RoleLabel } from '#shared/transcript.ts';
import type { Staging } from '../git/user-index.ts';
import type { Database } from '../storage/database.ts';
import type { Span, Write } from './authorship.ts';

/** What differed between two successive snapshots. */
export interface Look extends Span {
  files: { path: string; changedAt?: number }[];
  staging?: Staging & { changedAt?: number };
}

/** What the next snapshot of a running turn is judged with. */
export interface Watch {
  /** When the last snapshot began, and what was staged then. */
  since: number;
  index?: string;
  /** The last snapshot that a tool's work was judged on. Patches are compared with what has changed since. */
  judged: string;
  looks: Look[];
  /** Paths known to hold somebody else's change, which could not be taken out. */
  mixed: string[];
}

/** A row of `checkpoints`: what one turn changed. */
export interface TurnChanges {
  cwd: string;
  /** The folder as the turn found it, plus what others are known to have changed during the turn. */
  before: string;
  after: string;
  /** The last commit's tree when the turn last changed a file. */
  head?: string;
  /** The turn's own. What the user or another chat changed meanwhile is left out wherever that can be told. */
  files: ChangedFile[];
  /** Those of `files` that the user or another chat may have changed too. Undo treats them as conflicts. */
  contested: string[];
  /** Those of `files` that the role may not write. */
  flagged: string[];
  /** Paths that an edit wrote and Git ignores, which no undo can bring back. */
  ignored?: string[];
  /** What its commands did to the user's index. */
  stagings?: Staging[];
  writes: Write[];
  watch?: Watch;
  /** Until the turn has ended. `behind`: a tool may have written since `after`. */
  open?: 'current' | 'behind';
  undone?: boolean;
  /** While it is undone: the paths that the undo wrote, and those that the user chose to leave as they were. */
  reverted?: string[];
  kept?: string[];
}

export interface StoredTurn {
  turnId: string;
  sprint: number;
  role: RoleLabel;
  startedAt: number;
  changes: TurnChanges;
}

const FILTERS = { turn: 'turn_id = ?', sprint: 'sprint = ?', open: "body ->> 'open' IS NOT ?" };

/** A chat's turns that changed files, oldest first. */
export function storedTurns(
  database: Database,
  chatId: string,
  filter?: ['turn', string] | ['sprint', number] | ['open', null],
): StoredTurn[] {
  const rows = database.all<Omit<StoredTurn, 'role' | 'changes'> & RoleLabel & { body: string }>(
    `SELECT turn_id AS turnId, sprint, role AS id, role_name AS name, started_at AS startedAt, body
     FROM checkpoints JOIN turns ON turns.id = turn_id
     WHERE checkpoints.chat_id = ? AND ${filter ? FILTERS[filter[0]] : 'true'} ORDER BY started_at`,
    chatId,
    ...(filter ? [filter[1]] : []),
  );
  return rows.map(({ id, name, body, ...turn }) => ({
    ...turn,
    role: { id, name },
    changes: JSON.parse(body) as TurnChanges,
  }));
}

/** A turn that has ended without changing a file leaves no row. */
export function storeChanges(database: Database, chatId: string, turnId: string, changes: TurnChanges): void {
  if (!changes.open && changes.files.length === 0) database.run('DELETE FROM checkpoints WHERE turn_id = ?', turnId);
  else database.run('INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)', turnId, chatId, JSON.stringify(changes));
}

/** Bounds the search for overlapping turns, which is by their start. */
const LONGEST_TURN_MILLISECONDS = 24 * 60 * 60 * 1000;

/** What other chats, of any process, may have written in `cwd` since this turn began. */
export function writesNextDoor(database: Database, turnId: string, cwd: string): Write[] {
  const rows = database.all<{ write: string }>(
    `SELECT write.value AS write
     FROM turns AS own
     JOIN turns AS other ON other.project_id = own.project_id AND other.started_at > own.started_at - ?
     JOIN checkpoints ON turn_id = other.id, json_each(body, '$.writes') AS write
     WHERE own.id = ? AND other.id != own.id AND body ->> 'cwd' = ? AND write.value ->> 'to' > own.started_at`,
    LONGEST_TURN_MILLISECONDS,
    turnId,
    cwd,
  );
  return rows.map(({ write }) => JSON.parse(write) as Write);
}

export function changesEntry(turnId: string, { files, flagged }: TurnChanges): EntryBody {
  return { kind: 'changes', turnId, files: files.length, ...lineTotals(files), flagged };
}
