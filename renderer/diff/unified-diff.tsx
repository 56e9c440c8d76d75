import { memo, useMemo, type ReactNode } from 'react';
import { CODE_LINE_HEIGHT } from '../markdown/code-block.tsx';
import { Deferred } from '../markdown/deferred.tsx';
import { ColouredLine, useHighlight, type Highlighted } from '../markdown/highlight.tsx';
import { codeLanguage } from '../markdown/languages.ts';
import type { DiffLine } from './parse-diff.ts';

const PART_LINES = 80;

const LOOKS = {
  added: { Text: 'ins', sign: '+', row: 'bg-success/8', mark: 'text-success' },
  removed: { Text: 'del', sign: '−', row: 'bg-danger/8', mark: 'text-danger' },
  context: { Text: 'span', sign: '', row: '', mark: '' },
} as const;

/** One file's changes, highlighted as the language of `path`. Only what nears the screen is rendered. */
export function UnifiedDiff({ path, lines }: { path: string; lines: readonly DiffLine[] }): ReactNode {
  const { hunks, digits } = useMemo(() => {
    const starts = lines.flatMap(({ kind, text }, index) =>
      index === 0 || (kind === 'note' && text.startsWith('@@')) ? index : [],
    );
    const highest = lines.reduce((most, line) => Math.max(most, line.before ?? 0, line.after ?? 0), 0);
    return {
      hunks: starts.map((start, index) => lines.slice(start, starts[index + 1])),
      digits: highest > 0 ? String(highest).length : 0,
    };
  }, [lines]);
  return (
    <div className="code">
      {hunks.map((hunk, index) => (
        <Hunk key={index} path={path} lines={hunk} digits={digits} isFirst={index === 0} />
      ))}
    </div>
  );
}

type HunkProps = Omit<RowsProps, 'highlighted'> & { path: string; isFirst: boolean };

/** Highlighted by itself, since a comment or a string that is open at its end closes in lines that are not shown. */
function Hunk({ path, lines, digits, isFirst }: HunkProps): ReactNode {
  const { parts, code } = useMemo(() => {
    const cut = Array.from({ length: Math.ceil(lines.length / PART_LINES) }, (_, index) =>
      lines.slice(index * PART_LINES, (index + 1) * PART_LINES),
    );
    return {
      parts: cut,
      code: cut.map((part) => part.map((line) => (line.kind === 'note' ? '\n' : `${line.text}\n`)).join('')),
    };
  }, [lines]);
  const highlighted = useHighlight(code, codeLanguage(path));
  return parts.map((part, index) => (
    <Deferred
      key={index}
      eager={isFirst && index === 0}
      text={code[index] ?? ''}
      height={part.length * CODE_LINE_HEIGHT}
    >
      <Rows lines={part} highlighted={highlighted[index]} digits={digits} />
    </Deferred>
  ));
}

interface RowsProps {
  lines: readonly DiffLine[];
  highlighted: Highlighted | undefined;
  /** Of the highest line number. None hides the numbers. */
  digits: number;
}

const Rows = memo(function Rows({ lines, highlighted, digits }: RowsProps): ReactNode {
  return lines.map(({ kind, text, before, after }, index) => {
    if (kind === 'note') {
      return (
        <div key={index} className="truncate bg-hover px-3 text-xs/5 text-muted">
          {text}
        </div>
      );
    }
    const { Text, sign, row, mark } = LOOKS[kind];
    const colours = highlighted?.lines[index];
    return (
      <div key={index} className={`flex ${row}`}>
        {digits > 0 &&
          [before, after].map((number, side) => (
            <span
              key={side}
              aria-hidden
              style={{ width: `${digits + 1.5}ch` }}
              className="shrink-0 text-right text-xs/5 text-muted select-none"
            >
              {number}
            </span>
          ))}
        <span className={`w-6 shrink-0 text-center select-none ${mark}`}>{sign}</span>
        <Text className="min-h-5 min-w-0 pr-3 whitespace-pre-wrap no-underline wrap-anywhere">
          {colours ? <ColouredLine line={colours} /> : text}
        </Text>
      </div>
    );
  });
});
