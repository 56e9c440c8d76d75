import { expect, test } from 'vitest';
import { draftOf, providerOf, tokensOf } from './provider-draft.ts';

test.each([
  { name: 'bare', baseUrl: 'http://box:8080' },
  {
    name: 'full',
    baseUrl: 'http://box:8080/v1',
    model: 'qwen',
    keyVariable: 'BOX_KEY',
    capabilities: { tools: true, vision: false, efforts: ['low', 'high'], window: 32_768 },
    contextWindow: 16_000,
    thinking: false,
  },
])('opening and saving the provider $name changes nothing', (provider) => {
  expect(providerOf(draftOf(provider))).toEqual(provider);
});

test.each([
  [' 32768 ', 32_768],
  ['128.000', 128_000],
  ['1,000,000', 1_000_000],
  ['', undefined],
  ['32.5', NaN],
  ['32k', NaN],
  ['0', NaN],
  ['-1', NaN],
])('%j tokens are read as %s', (typed, tokens) => {
  expect(tokensOf(typed)).toBe(tokens);
});
