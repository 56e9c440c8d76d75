import { z } from 'zod';
import type { ChangeSet, CommitDraft, FileDiff, LineComment, MergeResult, Review, WorktreeView } from '../changes.ts';
import { LIMITS } from '../limits.ts';
import { LANGUAGES } from '../messages/catalog.ts';
import { call, chatId, projectId } from './procedure.ts';

const turnId = z.string();
const path = z.string().min(1);
const text = z.string().max(LIMITS.messageCharacters);
const scope = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('turn'), turnId }),
  z.object({ kind: z.literal('sprint'), sprint: z.int(), role: z.string().optional() }),
  z.object({ kind: z.literal('uncommitted') }),
]);

/** Whatever here writes to the folder or the repository is refused while the chat runs. */
export const review = {
  get: call({ chatId }).returns<Review>(),
  /** Runs `git init` in the project's folder, unless it is already in a repository. */
  initRepository: call({ chatId }),
  /** A sprint or a role leaves out what was undone. */
  changes: call({ chatId, scope }).returns<ChangeSet>(),
  /** `from` and `to` are a `ChangeSet`'s. */
  diff: call({ chatId, from: z.string(), to: z.string(), path, oldPath: path.optional() }).returns<FileDiff>(),

  comments: call({ chatId }).returns<LineComment[]>(),
  /** Stores a line's comment until it is sent. A blank text removes it. */
  comment: call({ chatId, path, side: z.enum(['old', 'new']), line: z.int().positive(), quote: text, text }),
  /** Sends every stored comment to the role as one message, which may queue, and moves the flow to that role's step. */
  sendComments: call({ chatId, role: z.string(), language: z.enum(LANGUAGES) }),

  /**
   * Undoes a turn, or with `undone: false` puts it back. If there are `conflicts`, nothing has changed: call again with
   * them in `except` to leave those files as they are.
   */
  setUndone: call({ chatId, turnId, undone: z.boolean(), except: z.array(path).default([]) }).returns<{
    conflicts: string[];
  }>(),

  /** Of the chat's work since the last commit. */
  draftCommit: call({ chatId }).returns<CommitDraft>(),
  commit: call({ chatId, paths: z.array(path), message: text }).returns<{ commit: string }>(),

  /** The project's chats that have a worktree, which goes when its chat does. */
  worktrees: call({ projectId }).returns<{ chatId: string; branch: string }[]>(),
  worktree: call({ chatId }).returns<WorktreeView>(),
  /** Commits the worktree's pending work with `message`, and merges its branch into the project's. */
  merge: call({ chatId, message: text }).returns<MergeResult>(),
  /** Refuses while it holds work, unless that is to be discarded. The chat goes on in the project's own folder. */
  removeWorktree: call({ chatId, discard: z.boolean().default(false) }),
};
