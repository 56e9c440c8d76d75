import type { DiffHunk, DiffLine } from '#shared/changes.ts';

export type Layout = 'unified' | 'split';
export type Side = 'old' | 'new';

export type Range = readonly [start: number, end: number];

const PART_ROWS = 80;
/** A minified file can be one line of megabytes. */
const LINE_CHARACTERS = 2000;

export interface Cell {
  kind: DiffLine['kind'];
  oldNumber: number | null;
  newNumber: number | null;
  /** As it is shown and quoted. */
  text: string;
  /** Set only where the two kinds of line ending meet, which may be the whole of a change. */
  showsReturn: boolean;
  noNewline: boolean;
  /** In a line that replaces another, or is replaced: from where to where they differ. */
  differs?: Range;
  /** Its line in its side's `code`. */
  side: Side;
  index: number;
}

/** A piece of one hunk, which is rendered and highlighted as a unit. */
export interface Part {
  heading?: string;
  /** One cell each when unified. When split, the old and the new, of which either may be missing. */
  rows: (Cell | undefined)[][];
  /** Each side is highlighted apart, as the removed and the added lines together are not valid code. */
  code: Record<Side, string>;
}

/** The parts of each hunk. */
export function partsOf(hunks: readonly DiffHunk[], layout: Layout): Part[][] {
  const ended = hunks.flatMap(({ lines }) => lines).filter(({ noNewline }) => !noNewline);
  const mixesEndings = new Set(ended.map(({ text }) => text.endsWith('\r'))).size > 1;
  return hunks.map((hunk) => {
    const pairs = pairUp(hunk.lines);
    const ranges = new Map(
      pairs.flatMap(([old, added]) => (old && added && old !== added ? differences(old, added) : [])),
    );
    const rows = layout === 'split' ? pairs : hunk.lines.map((line) => [line]);
    const startsMidway = Math.max(hunk.oldStart, hunk.newStart) > 1;
    return Array.from({ length: Math.ceil(rows.length / PART_ROWS) }, (_, index) => ({
      heading: index === 0 && startsMidway ? hunk.heading : undefined,
      ...partOf(rows.slice(index * PART_ROWS, (index + 1) * PART_ROWS), ranges, mixesEndings),
    }));
  });
}

/** Each run of removed lines faces the added lines that follow it. */
function pairUp(lines: readonly DiffLine[]): (DiffLine | undefined)[][] {
  const rows: (DiffLine | undefined)[][] = [];
  let unanswered = 0;
  for (const line of lines) {
    if (line.kind === 'context') unanswered = rows.push([line, line]);
    else if (line.kind === 'removed') rows.push([line, undefined]);
    else rows[unanswered] = [rows[unanswered++]?.[0], line];
  }
  return rows;
}

/** The whole words between what two lines share at their start and at their end. Nothing, if that is most of them. */
function differences(...lines: [DiffLine, DiffLine]): [DiffLine, Range][] {
  if (lines.some(({ text }) => text.length > LINE_CHARACTERS)) return [];
  const [a = [], b = []] = lines.map(
    ({ text }): string[] => text.replace(/\r$/, '').match(/[\p{L}\p{M}\p{N}_]+|./gsu) ?? [],
  );
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [opening, closing] = [a.slice(0, head).join(''), a.slice(a.length - tail).join('')];
  if ((opening + closing).trim().length < Math.max(...lines.map(({ text }) => text.trim().length)) / 4) return [];
  return lines.map((line, side) => [line, [opening.length, (side ? b : a).join('').length - closing.length]]);
}

function partOf(
  lineRows: (DiffLine | undefined)[][],
  ranges: ReadonlyMap<DiffLine, Range>,
  mixesEndings: boolean,
): Omit<Part, 'heading'> {
  const code: Record<Side, string[]> = { old: [], new: [] };
  const cellOf = (line: DiffLine): Cell => {
    const { kind, oldNumber, newNumber, text: raw, noNewline = false } = line;
    const whole = raw.replace(/\r$/, '');
    const text = whole.length > LINE_CHARACTERS ? `${whole.slice(0, LINE_CHARACTERS).toWellFormed()}…` : whole;
    const side = kind === 'removed' ? 'old' : 'new';
    if (kind === 'context') code.old.push(`${text}\n`);
    const index = code[side].push(`${text}\n`) - 1;
    const showsReturn = mixesEndings && whole !== raw;
    return { kind, oldNumber, newNumber, text, showsReturn, noNewline, differs: ranges.get(line), side, index };
  };
  const rows = lineRows.map((row) => {
    const first = row[0] && cellOf(row[0]);
    return row.map((line) => (line === row[0] ? first : line && cellOf(line)));
  });
  return { rows, code: { old: code.old.join(''), new: code.new.join('') } };
}
