import { expect, test } from 'vitest';
import { costText, figuresOf } from './figures.ts';

const row = (more) => ({ input: 100, output: 20, cacheRead: 5000, cacheWrite: 3, milliseconds: 1000, ...more });

test('cache reads are counted apart from the tokens', () => {
  expect(figuresOf([row(), row()])).toMatchObject({ tokens: 246, cacheRead: 10_000, milliseconds: 2000 });
});

test.each([
  ['unknown is absent, not zero', [row()], undefined],
  ['a billed cost is plain', [row({ cost: 1.5 })], '$1.50'],
  ['under a cent is not rounded to nothing', [row({ cost: 0.0012 })], '$0.0012'],
  ['under a subscription it is an equivalent', [row({ cost: 2, costIsEquivalent: true })], '≈ $2.00'],
  ['a sum with an unknown part says so', [row({ cost: 2 }), row()], '$2.00 +'],
])('cost: %s', (_, rows, text) => {
  expect(costText(figuresOf(rows), 'en')).toBe(text);
});
