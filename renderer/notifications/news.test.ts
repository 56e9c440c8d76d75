import { expect, test } from 'vitest';
import { newsBetween } from './news.ts';

const busy = (status) => (status === 'idle' ? [] : [{ id: 'a', status }]);

test.each([
  ['working', 'needs-you', ['needs-you']],
  ['idle', 'needs-you', ['needs-you']],
  ['working', 'idle', ['idle']],
  ['idle', 'working', []],
  ['working', 'working', []],
  ['needs-you', 'needs-you', []],
  ['needs-you', 'working', []],
  ['needs-you', 'idle', []],
])('a chat that goes from %s to %s is announced as %j', (before, now, announced) => {
  expect(newsBetween(busy(before), busy(now)).map((chat) => chat.status)).toEqual(announced);
});
