import { expect, it } from 'vitest';
import { parseDiff } from './parse-diff.ts';

it('numbers each side from its hunk, whatever the lines look like', () => {
  expect(parseDiff('@@ -9,2 +19,2 @@ f()\r\n same\r\n--- old\r\n\\ No newline at end of file\r\n+@@ new\r\n')).toEqual([
    { kind: 'note', text: '@@ -9,2 +19,2 @@ f()' },
    { kind: 'context', text: 'same', before: 9, after: 19 },
    { kind: 'removed', text: '-- old', before: 10 },
    { kind: 'note', text: '\\ No newline at end of file' },
    { kind: 'added', text: '@@ new', after: 20 },
  ]);
});

it('invents no numbers for a hunk that gives none', () => {
  expect(parseDiff('@@\n+a').at(-1)).toEqual({ kind: 'added', text: 'a' });
});
