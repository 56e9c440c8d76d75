import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { EntryBody } from '#shared/transcript.ts';
import type { Lab } from '../lab.ts';
import type { Exchange } from './product.ts';

// These write to the database of a Relevo that is set up and stopped. New rows take their state from its first ones.

const ROLE = { id: 'product-owner', name: 'Product Owner' };
const ROUTE = { agent: 'claude', model: 'sonnet', effort: 'auto' };

/** To the lab's project. */
export function addChat(lab: Lab, title: string, exchanges: Iterable<Exchange>): void {
  write(lab, (database) => {
    const { id } = database.prepare('SELECT id FROM projects ORDER BY rowid').get() as { id: string };
    chatWriter(database)(id, title, exchanges);
  });
}

/** Brings the projects up to this number, and gives each of them these chats. */
export function addProjects(lab: Lab, count: number, chatsEach: number, exchanges: () => Iterable<Exchange>): void {
  write(lab, (database) => {
    const addProject = database.prepare('INSERT INTO projects SELECT ?, ?, ?, state FROM projects LIMIT 1');
    const listed = (): string[] =>
      (database.prepare('SELECT id FROM projects').all() as { id: string }[]).map(({ id }) => id);
    for (let index = listed().length; index < count; index++) {
      const folder = join(lab.sandbox.home, `project-${index}`);
      mkdirSync(folder);
      addProject.run(randomUUID(), folder, lab.writer.words(2));
    }
    const writeChat = chatWriter(database);
    for (const id of listed()) {
      for (let chat = 0; chat < chatsEach; chat++) writeChat(id, lab.writer.words(5), exchanges());
    }
  });
}

function chatWriter(database: DatabaseSync): (projectId: string, title: string, exchanges: Iterable<Exchange>) => void {
  const { state } = database.prepare('SELECT state FROM chats').get() as { state: string };
  const chat = database.prepare('INSERT INTO chats (id, project_id, title, updated_at, state) VALUES (?, ?, ?, ?, ?)');
  const turn = database.prepare(
    `INSERT INTO turns (id, project_id, chat_id, role, role_name, agent, model, effort, started_at, sprint, subscription, input, output)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0, 100, 10)`,
  );
  // One statement for the whole chat, because the search index writes a segment after each.
  const entries = database.prepare(
    'INSERT INTO entries (chat_id, at, unsettled, body) SELECT ?, ?, 0, value FROM json_each(?)',
  );
  return (projectId, title, exchanges) => {
    const [chatId, at] = [randomUUID(), Date.now()];
    chat.run(chatId, projectId, title, at, state);
    const bodies = [...exchanges].flatMap(({ message, reply }): EntryBody[] => {
      const turnId = randomUUID();
      turn.run(turnId, projectId, chatId, ROLE.id, ROLE.name, ROUTE.agent, ROUTE.model, ROUTE.effort, at);
      return [
        { kind: 'user', text: message },
        { kind: 'turn', turnId, role: ROLE, ...ROUTE },
        { kind: 'text', text: reply },
      ];
    });
    entries.run(chatId, at, JSON.stringify(bodies));
  };
}

function write({ sandbox }: Lab, work: (database: DatabaseSync) => void): void {
  using database = new DatabaseSync(join(sandbox.data, 'relevo.db'));
  database.exec('PRAGMA cache_size = -500000; BEGIN');
  work(database);
  database.exec('COMMIT');
}
