import { expect, test } from 'vitest';
import { draftOf, providerOf } from './provider-draft.ts';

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
