import { afterEach, expect, it, vi } from 'vitest';
import { batchPerFrame } from './frame-batcher.ts';
import { addPage, applyEvent } from './transcript-window.ts';

const text = (seq, words = '') => ({ kind: 'text', seq, at: 0, text: words });
const page = (from, to, more = {}) => ({
  entries: Array.from({ length: to - from + 1 }, (_, index) => text(from + index)),
  hasEarlier: from > 1,
  hasLater: false,
  ...more,
});
const seqs = ({ entries }) => entries.map((entry) => entry.seq);
const delta = (seq, words) => ({ type: 'delta', seq, text: words });

afterEach(() => vi.unstubAllGlobals());

it('a delta replaces only the entry that grew', () => {
  const before = { shown: page(1, 3), tail: page(1, 3) };
  const { shown } = applyEvent(before, delta(2, 'hola'));
  expect(shown.entries.map((entry, index) => entry === before.shown.entries[index])).toEqual([true, false, true]);
  expect(shown.entries[1].text).toBe('hola');
});

it('while the user reads far above, 1,000 more entries neither reach the list nor pile up', () => {
  let window = { shown: page(1, 5, { hasLater: true }), tail: page(50, 60) };
  for (let seq = 61; seq <= 1060; seq++) window = applyEvent(window, { type: 'entry', entry: text(seq) });
  expect(seqs(window.shown)).toEqual([1, 2, 3, 4, 5]);
  expect(seqs(window.tail)).toEqual(seqs(page(961, 1060)));
});

it('paging down into a reply that is streaming neither loses nor doubles its text', () => {
  const window = applyEvent({ shown: page(1, 2, { hasLater: true }), tail: page(5, 6) }, delta(6, 'uno '));
  const aheadOfTheStream = { ...page(3, 6), entries: [...page(3, 5).entries, text(6, 'uno dos')] };
  const { shown } = applyEvent({ ...window, shown: addPage(window, aheadOfTheStream, 'after') }, delta(6, 'dos'));
  expect(seqs(shown)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(shown).toMatchObject({ hasEarlier: false, hasLater: false });
  expect(shown.entries.at(-1).text).toBe('uno dos');
});

it('a new version of an entry that is no longer held is left out', () => {
  const window = { shown: page(5, 6), tail: page(5, 6) };
  expect(applyEvent(window, { type: 'entry', entry: text(2) })).toEqual(window);
});

it('the first delta goes at once, the next ones with the frame, and any other event takes them along', () => {
  const frames = [];
  vi.stubGlobal('requestAnimationFrame', (callback) => frames.push(callback));
  const applied = [];
  const push = batchPerFrame((events) => applied.push(events));
  for (const words of ['a', 'b', 'c']) push([delta(1, words)]);
  expect(applied).toEqual([[delta(1, 'a')]]);
  frames.shift()();
  push([delta(1, 'd')]);
  push([{ type: 'remove', seq: 1 }]);
  expect(applied.slice(1)).toEqual([[delta(1, 'bc')], [delta(1, 'd'), { type: 'remove', seq: 1 }]]);
});
