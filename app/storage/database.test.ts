import { readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { useSandbox } from '#e2e/support/core-client.ts';
import { Database } from './database.ts';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('heron')";
const SECOND = 'ALTER TABLE notes ADD COLUMN colour TEXT';

function setUp() {
  const sandbox = useSandbox();
  const open = (...migrations) => new Database(sandbox.data, () => {}, migrations);
  open(FIRST).close();
  return { sandbox, open, file: join(sandbox.data, 'relevo.db') };
}

function notesIn(file) {
  using connection = new DatabaseSync(file);
  return connection.prepare('SELECT * FROM notes, pragma_user_version').all();
}

test('a migration backs the file up first, privately', () => {
  const { open, file } = setUp();
  open(FIRST, SECOND).close();
  expect(notesIn(file)).toEqual([{ text: 'heron', colour: null, user_version: 2 }]);
  expect(notesIn(`${file}.version-1.backup`)).toEqual([{ text: 'heron', user_version: 1 }]);
  expect(statSync(`${file}.version-1.backup`).mode & 0o777).toBe(0o600);
});

test('a migration that fails undoes those before it too', () => {
  const { open, file } = setUp();
  expect(() => open(FIRST, SECOND, 'DELETE FROM notes; DROP TABLE absent')).toThrow('no such table');
  expect(notesIn(file)).toEqual([{ text: 'heron', user_version: 1 }]);
});

test.each([
  ['from a newer version', 'newer version of Relevo', ({ open }) => open(FIRST, SECOND).close()],
  ['that is cut short', 'is damaged', ({ file }) => truncateSync(file, 4096)],
  ['that is something else', 'is damaged', ({ sandbox, file }) => sandbox.write(file, 'A shopping list. '.repeat(20))],
])('a database %s is refused, and left as it is', (_what, words, spoil) => {
  const bench = setUp();
  spoil(bench);
  const before = readFileSync(bench.file);
  expect(() => bench.open(FIRST)).toThrow(words);
  expect(readFileSync(bench.file).equals(before)).toBe(true);
});

test('what a transaction publishes waits for its commit, and is dropped when the disk is full', () => {
  const database = setUp().open(FIRST);
  const published = [];
  const note = (text) =>
    database.transaction(() => {
      database.afterCommit(() => published.push(text.length));
      database.run('INSERT INTO notes VALUES (?)', text);
    });
  database.get('PRAGMA max_page_count = 4');
  expect(() => note('a'.repeat(100_000))).toThrow('disk is full');
  note('egret');
  expect([published, database.all('SELECT text FROM notes').length]).toEqual([[5], 2]);
  database.close();
});
