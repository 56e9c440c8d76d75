import { expect, test } from 'vitest';
import { contextWindow, formatWindow } from './context-window.ts';

test.each([
  [{ announced: 500_000 }, 500_000, '500k'],
  [{ announced: 500_000, limit: 32_768 }, 32_768, '32k~'],
  [{ announced: 8192, limit: 32_000 }, 8192, '8k'],
  [{ announced: 128_000, limit: 128_000 }, 128_000, '128k'],
  [{ limit: 100_000 }, 100_000, '100k~'],
  [{}, 45_000, '45k?'],
  [{ announced: 0 }, 45_000, '45k?'],
  [{ announced: 1_048_576 }, 1_048_576, '1M'],
  [{ announced: 999_700 }, 999_700, '1M'],
  [{ announced: 1_500_000 }, 1_500_000, '1.5M'],
  [{ announced: 10_000_000 }, 2_000_000, '2M'],
  [{ limit: 5_000_000 }, 2_000_000, '2M~'],
  [{ announced: 512 }, 512, '512'],
])('%o gives %i tokens, shown as %s', (known, tokens, shown) => {
  const window = contextWindow(known);
  expect([window.tokens, formatWindow(window)]).toEqual([tokens, shown]);
});

test('a window keeps the figures that it was chosen from', () => {
  expect(contextWindow({ announced: 9000, limit: 4000 })).toEqual({
    tokens: 4000,
    source: 'limit',
    announced: 9000,
    limit: 4000,
  });
});
