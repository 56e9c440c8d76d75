export interface DiffLine {
  /** `note` is a hunk's header, or a remark such as `\ No newline at end of file`. */
  kind: 'added' | 'removed' | 'context' | 'note';
  text: string;
  /** Absent on the side that lacks the line, and wherever the hunk's header gives no numbers. */
  before?: number;
  after?: number;
}

const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'context', '': 'context' };

/** Unified diff lines, with no file header. */
export function parseDiff(diff: string): DiffLine[] {
  let next: { before: number; after: number } | undefined;
  const lines = diff === '' ? [] : diff.replace(/\r?\n$/, '').split(/\r?\n/);
  return lines.map((line) => {
    const kind = KINDS[line.charAt(0)];
    if (!kind) {
      const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
      if (line.startsWith('@@')) next = hunk ? { before: Number(hunk[1]), after: Number(hunk[2]) } : undefined;
      return { kind: 'note', text: line };
    }
    return {
      kind,
      text: line.slice(1),
      before: next && kind !== 'added' ? next.before++ : undefined,
      after: next && kind !== 'removed' ? next.after++ : undefined,
    };
  });
}
