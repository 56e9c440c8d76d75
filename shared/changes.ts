import type { RoleLabel } from './transcript.ts';

export const CHANGE_LIMITS = {
  /** Of a larger file, a snapshot records only that it exists, and undo never touches it. */
  snapshotFileBytes: 25 * 1024 * 1024,
  /** A larger file has no line counts and no diff. */
  diffFileBytes: 5 * 1024 * 1024,
  diffLines: 50_000,
} as const;

/** Paths are relative to the project folder, with `/`. */
export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Where a renamed file was. */
  oldPath?: string;
  added: number;
  removed: number;
  /** There are no lines to count: the file is not text, is too large or could not be read. */
  binary: boolean;
}

export interface DiffLine {
  kind: 'context' | 'added' | 'removed';
  /** Without its line feed. The carriage return of a CRLF line stays, since it may be all that changed. */
  text: string;
  oldNumber: number | null;
  newNumber: number | null;
  /** The file ends with this line and no line feed. */
  noNewline?: true;
}

export interface DiffHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** The function or section that the hunk is in, as Git guesses it. May be empty. */
  heading: string;
  lines: DiffLine[];
}

/** A text diff has no hunks when the file is empty, or only its name or mode changed. */
export type FileDiff = { kind: 'text'; hunks: DiffHunk[] } | { kind: 'binary' } | { kind: 'too-large' };

/** The paths to undo or commit for a file: a rename has two. */
export function pathsOf(file: Pick<ChangedFile, 'path' | 'oldPath'>): string[] {
  return file.oldPath === undefined ? [file.path] : [file.oldPath, file.path];
}

/** `sprint` counts the chat's own sprints, as `Flow.sprint` does. */
export type Scope =
  | { kind: 'turn'; turnId: string }
  | { kind: 'sprint'; sprint: number; role?: string }
  /** Everything in the folder that differs from the last commit, whoever changed it. */
  | { kind: 'uncommitted' };

export interface ChangeSet {
  /** The two trees that a file's diff is read from. */
  from: string;
  to: string;
  files: ChangedFile[];
  /** Paths that the role which changed them may not write. */
  flagged: string[];
  /** Paths whose diff may also hold the work of the user, another role or another chat. */
  contested: string[];
}

export interface ChangedTurn {
  turnId: string;
  sprint: number;
  role: RoleLabel;
  startedAt: number;
  files: number;
  undone: boolean;
  /** The paths that its undo left as they were. */
  kept: string[];
  /** Paths that an edit wrote and Git ignores, which no undo can bring back. */
  ignored: string[];
}

export interface Review {
  git: 'ready' | 'no-git' | 'no-repository';
  /** The ended turns that changed files, oldest first. */
  turns: ChangedTurn[];
}

/** What the repository would run at a commit or a merge if the folder were trusted. */
export interface SkippedPrograms {
  hooks: string[];
  signing: boolean;
}

export interface CommitDraft {
  message: string;
  /** Paths that differ from the last commit by this chat's work alone. */
  own: string[];
  /** Paths with uncommitted work of this chat that hold, or may hold, somebody else's too. */
  mixed: string[];
  skipped: SkippedPrograms;
}

export interface WorktreeView {
  branch: string;
  base: string;
  folder: string;
  hasUncommitted: boolean;
  unmergedCommits: number;
}

/** `merged` names the files that changed in the project; `localEdits`, the user's uncommitted files in the way. */
export type MergeResult = { merged: string[] } | { conflicts: string[] } | { localEdits: string[] };

export interface LinePlace {
  path: string;
  /** `old` is a line that was removed, by the number that it had. */
  side: 'old' | 'new';
  line: number;
  quote: string;
}

export interface LineComment extends LinePlace {
  text: string;
}

export function isSamePlace(a: LinePlace, b: LinePlace): boolean {
  return a.line === b.line && a.side === b.side && a.path === b.path && a.quote === b.quote;
}

/** A line has one comment, and a blank one removes it. */
export function withComment(comments: readonly LineComment[], comment: LineComment): LineComment[] {
  return [...comments.filter((other) => !isSamePlace(other, comment)), ...(comment.text.trim() ? [comment] : [])].sort(
    (a, b) => a.path.localeCompare(b.path) || a.line - b.line,
  );
}

export function lineTotals(files: readonly ChangedFile[]): { added: number; removed: number } {
  const total = (count: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[count], 0);
  return { added: total('added'), removed: total('removed') };
}
