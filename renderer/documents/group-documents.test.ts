import { expect, test } from 'vitest';
import { groupDocuments } from './group-documents.ts';

test('this sprint comes first, in the order of its steps, then the project and the other sprints from the newest', () => {
  const documents = ['99/stories.md', '100/stories.md', '07/notes.md', '07/design.md', '07/stories.md'].map((path) => ({
    path,
    folder: path.split('/')[0],
  }));
  const groups = groupDocuments([...documents, { path: 'overview.md' }], '07', ['stories.md', 'design.md']);
  expect(groups.map((group) => group.documents.map(({ path }) => path))).toEqual([
    ['07/stories.md', '07/design.md', '07/notes.md'],
    ['overview.md'],
    ['100/stories.md'],
    ['99/stories.md'],
  ]);
});
