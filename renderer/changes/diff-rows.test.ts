import { expect, test } from 'vitest';
import { partsOf } from './diff-rows.ts';

const KINDS = { '+': 'added', '-': 'removed', ' ': 'context' };

function cells(layout, ...lines) {
  const hunk = {
    oldStart: 1,
    newStart: 1,
    lines: lines.map((line) => ({ kind: KINDS[line[0]], text: line.slice(1) })),
  };
  return partsOf([hunk], layout)
    .flat()
    .flatMap(({ rows }) => rows);
}

test('split, each run of removed lines faces the added lines that follow it', () => {
  const rows = cells('split', '+a', ' b', '-c', '-d', '+e', ' f', '-g', '+h', '+i');
  expect(rows.map((row) => row.map((cell) => cell?.text ?? '_').join('')).join(' ')).toBe('_a bb ce d_ ff gh _i');
});

test('a replaced line marks the whole words that differ, unless it was rewritten', () => {
  const marked = (...lines) =>
    cells('unified', ...lines).map(([{ text, differs }]) => differs && text.slice(...differs));
  expect(marked('-const año = total(1);', '+const años = total(1);')).toEqual(['año', 'años']);
  expect(marked('-call(a)', '+call(a, a)')).toEqual(['', ', a']);
  expect(marked('-return nothing;', '+throw new Error();')).toEqual([undefined, undefined]);
});

test('a carriage return shows only where line endings differ', () => {
  const shown = (...lines) => cells('unified', ...lines).map(([{ text, showsReturn }]) => [text, showsReturn]);
  expect(shown('-a\r', '+b\r').flat()).toEqual(['a', false, 'b', false]);
  expect(shown('-a\r', '+a').flat()).toEqual(['a', true, 'a', false]);
});
