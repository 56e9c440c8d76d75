import { expect, test } from 'vitest';
import { FileIndex } from './file-index.ts';
import { createTestProject } from './test-project.ts';

test('ranks file names first, ignoring case and accents', async () => {
  const paths = ['src/deep/Canción.ts', 'canciones.md', 'mi-cancion.ts', 'can-action.ts', 'cancion/a', 'can/cion', 'z'];
  const { repository } = await createTestProject(Object.fromEntries(paths.map((path) => [path, ''])));
  const index = new FileIndex(repository);
  expect(await index.search('CANCIÓN', 10)).toEqual(paths.slice(0, -1));
  expect(await index.search('cancion', 2)).toEqual(paths.slice(0, 2));
  expect(await index.search('./src/can', 10)).toEqual(['src/deep/Canción.ts']);
});

test("lists the project's present files after invalidation, without ignored ones", async () => {
  const { repository, write } = await createTestProject({ '.gitignore': '*.log', gone: '' }, { subfolder: 'sub' });
  const index = new FileIndex(repository);
  expect(await index.search('', 10)).toEqual(['gone', '.gitignore']);
  write({ gone: null, new: '', 'a.log': '', '../outside': '' });
  index.invalidate();
  expect(await index.search('', 10)).toEqual(['new', '.gitignore']);
});

test('a large project answers from its previous list, and waits for the new one only when that finds nothing', async () => {
  const { repository, write } = await createTestProject({ 'a-old': '', b: '' });
  const index = new FileIndex(repository, 1);
  await index.prepare();
  write({ 'a-new': '' });
  expect(await index.search('a-', 10)).toEqual(['a-old']);
  expect(await index.search('new', 10)).toEqual(['a-new']);
  expect((await index.search('a-', 10)).toSorted()).toEqual(['a-new', 'a-old']);
});

test('a small project shows a file that was made after it was prepared', async () => {
  const { repository, write } = await createTestProject({ 'a-old': '' });
  const index = new FileIndex(repository);
  await index.prepare();
  write({ 'a-newer': '' });
  expect(await index.search('a-', 10)).toEqual(['a-old', 'a-newer']);
});

test('walks the folder when there is no Git', async () => {
  const { repository, write } = await createTestProject();
  write({ 'src/a.ts': '', 'node_modules/a/a.ts': '' });
  expect(await new FileIndex(repository.folder).search('a', 10)).toEqual(['src/a.ts']);
});
