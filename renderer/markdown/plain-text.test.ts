import { expect, test } from 'vitest';
import { plainText } from './plain-text.ts';

test.each([
  ['# Plan\nA **bold** `word` and [a link](https://example.com).', 'Plan A bold word and a link.'],
  ['- one\n  - two\n- three', 'one two three'],
  ['| a | b |\n|---|---|\n| 1 | *2* |', 'a, b 1, 2'],
  ['Run:\n```sh\necho 2 * 3 > a_b\n```', 'Run: echo 2 * 3 > a_b'],
])('%j is read aloud as %j', (markdown, words) => {
  expect(plainText(markdown)).toBe(words);
});
