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
