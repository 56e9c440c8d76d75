import { useMemo, type ReactNode } from 'react';
import type { FileEdit } from '#shared/turns.ts';
import { parseDiff, type DiffLine } from './parse-diff.ts';
import { UnifiedDiff } from './unified-diff.tsx';

/** A file's name over its diff, in a box that scrolls. */
export function FileDiff({ path, diff }: FileEdit): ReactNode {
  const lines = useMemo(() => parseDiff(diff), [diff]);
  const count = (kind: DiffLine['kind']): number => lines.filter((line) => line.kind === kind).length;
  // The first hunk's header says nothing that the line numbers do not.
  const shown = useMemo(
    () => (lines[0]?.text.startsWith('@@') && lines[0].kind === 'note' ? lines.slice(1) : lines),
    [lines],
  );
  return (
    <div className="overflow-hidden rounded-lg border bg-canvas">
      <div className="flex items-center justify-between gap-3 bg-sunken px-3 py-1.5">
        <span className="min-w-0 font-mono text-[12px] wrap-anywhere">{path}</span>
        <LineCounts added={count('added')} removed={count('removed')} />
      </div>
      {shown.length > 0 && (
        <div tabIndex={0} className="max-h-80 overflow-y-auto border-t -outline-offset-2">
          <UnifiedDiff path={path} lines={shown} />
        </div>
      )}
    </div>
  );
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="shrink-0 font-mono text-xs">
      {added > 0 && <span className="text-success">+{added}</span>}{' '}
      {removed > 0 && <span className="text-danger">−{removed}</span>}
    </span>
  );
}
