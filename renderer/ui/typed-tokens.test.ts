import { expect, test } from 'vitest';
import { tokensOf } from './typed-tokens.ts';

test.each([
  [' 32768 ', 32_768],
  ['128.000', 128_000],
  ['1,000,000', 1_000_000],
  ['200 000', 200_000],
  ['1e6', NaN],
  ['', undefined],
  ['32.5', NaN],
  ['32k', NaN],
  ['0', NaN],
  ['-1', NaN],
])('%j tokens are read as %s', (typed, tokens) => {
  expect(tokensOf(typed)).toBe(tokens);
});
