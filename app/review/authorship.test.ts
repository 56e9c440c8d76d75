import { expect, test } from 'vitest';
import { authorOf, jointAuthor } from './authorship.ts';

const command = (from, to) => ({ from, to });
const edit = (from, to, path = 'a') => ({ from, to, paths: [path] });

test.each([
  ['an edit of ours wrote it', 5, [edit(0, 9)], [], 'own'],
  ['a command of ours was running', 5, [command(0, 9)], [], 'own'],
  ['it is gone, and we ran a command', undefined, [command(0, 9)], [], 'own'],
  ['we edited it while their command ran', 5, [edit(0, 9)], [command(0, 9)], 'own'],
  ['it was saved again after our edit', 15, [edit(0, 9)], [], 'contested'],
  ['both chats edited it', 5, [edit(4, 9)], [edit(0, 2)], 'contested'],
  ['both chats ran a command', 5, [command(0, 9)], [command(0, 9)], 'contested'],
  ['it changed between two commands of ours', 5, [command(0, 2), command(7, 9)], [], 'contested'],
  ['we only edited another file', 5, [edit(0, 9, 'b')], [], 'other'],
  ['it changed before our first command', 5, [command(7, 9)], [], 'other'],
  ['it changed after we were killed', 15, [command(0, 9)], [], 'other'],
  ['they edited it while our command ran', 5, [command(0, 9)], [edit(4, 6)], 'other'],
  ['only their command was running', 5, [command(0, 2), command(7, 9)], [command(4, 6)], 'other'],
])('when %s', (_case, changedAt, own, others, author) => {
  expect(authorOf('a', { own, others, changedAt })).toBe(author);
});

test('a file that was the turn’s stays in view when somebody else writes it', () => {
  expect(
    [
      ['own', 'own'],
      ['own', 'other'],
      ['other', 'other'],
    ].map(jointAuthor),
  ).toEqual(['own', 'contested', 'other']);
});
