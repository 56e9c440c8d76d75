import { readFileSync, statSync } from 'node:fs';
import { diff } from 'node:util';
import { LIMITS } from '#shared/limits.ts';

const CONTEXT_LINES = 3;
/** Myers' algorithm takes quadratic memory on a rewrite. Past this, the changed stretch is shown as replaced whole. */
const MOST_LINES_COMPARED = 2000;

/** Unified diff hunks, without a file header. */
export function unifiedDiff(before: string, after: string): string {
  const lines = markLines(linesOf(before), linesOf(after));
  const hunks: { oldStart: number; newStart: number; lines: string[] }[] = [];
  let [oldLine, newLine, lastShown] = [1, 1, -2];
  for (const [index, line] of lines.entries()) {
    const around = lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    if (around.some((other) => other[0] !== ' ')) {
      if (lastShown !== index - 1) hunks.push({ oldStart: oldLine, newStart: newLine, lines: [] });
      hunks.at(-1)?.lines.push(line);
      lastShown = index;
    }
    if (line[0] !== '+') oldLine++;
    if (line[0] !== '-') newLine++;
  }
  return hunks
    .map((hunk) => {
      const range = (start: number, otherSide: string): string => {
        const count = hunk.lines.filter((line) => line[0] !== otherSide).length;
        return `${count === 0 ? start - 1 : start},${count}`;
      };
      return `@@ -${range(hunk.oldStart, '+')} +${range(hunk.newStart, '-')} @@\n${hunk.lines.join('\n')}`;
    })
    .join('\n');
}

/** What a write would replace. Synchronous, so that a call's event keeps its place and is made before the call runs. */
export function currentText(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMITS.documentBytes
      ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n')
      : '';
  } catch {
    return '';
  }
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function markLines(old: string[], fresh: string[]): string[] {
  const shortest = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === fresh[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const [removed, added] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  const mark = (sign: string, lines: string[]): string[] => lines.map((line) => sign + line);
  const changed =
    removed.length > 0 && removed.length + added.length <= MOST_LINES_COMPARED
      ? diff(removed, added).map(([operation, line]) => '+ -'.charAt(operation + 1) + line)
      : [...mark('-', removed), ...mark('+', added)];
  return [...mark(' ', old.slice(0, head)), ...changed, ...mark(' ', old.slice(old.length - tail))];
}
