import { expect, it } from 'vitest';
import { completingAt } from './completion.ts';

it.each([
  ['mira @src/añ|', { kind: 'path', start: 5, query: 'src/añ' }],
  ['@| y esto', { kind: 'path', start: 0, query: '' }],
  ['/mo|', { kind: 'command', start: 0, query: 'mo' }],
  ['/model op|', { kind: 'argument', command: 'model', start: 7, query: 'op' }],
  ['ana@example.com|', undefined],
  ['/etc/hosts|', undefined],
  ['usa /model|', undefined],
  ['@a.ts |', undefined],
])('knows what is being completed in %j', (typed, expected) => {
  expect(completingAt(typed.replace('|', ''), typed.indexOf('|'))).toEqual(expected);
});
