/** The database's format version is the number of these that have run. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    folder TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    state TEXT NOT NULL
  ) STRICT;

  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    parent_id TEXT REFERENCES chats ON DELETE CASCADE,
    title TEXT NOT NULL DEFAULT '',
    updated_at INTEGER NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'idle',
    resume_at INTEGER,
    draft TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL,
    owner TEXT,
    running INTEGER NOT NULL DEFAULT 0,
    wanted INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX chats_by_project ON chats (project_id, updated_at);
  CREATE INDEX chats_by_parent ON chats (parent_id) WHERE parent_id IS NOT NULL;
  CREATE INDEX chats_busy ON chats (status) WHERE status != 'idle';
  CREATE INDEX chats_running ON chats (project_id) WHERE running = 1;
  CREATE INDEX chats_resuming ON chats (resume_at) WHERE resume_at IS NOT NULL;

  CREATE TABLE entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    at INTEGER NOT NULL,
    unsettled INTEGER NOT NULL,
    body TEXT NOT NULL,
    text TEXT AS (
      CASE WHEN unsettled = 0 AND body ->> 'kind' IN ('user', 'text', 'handoff')
      THEN coalesce(body ->> 'text', body ->> 'summary') END
    )
  ) STRICT;
  CREATE INDEX entries_by_chat ON entries (chat_id, seq);
  CREATE INDEX entries_unsettled ON entries (chat_id) WHERE unsettled = 1;

  CREATE VIRTUAL TABLE entry_search USING fts5 (
    text, content = entries, content_rowid = seq, prefix = '2 3', tokenize = 'unicode61 remove_diacritics 2'
  );
  CREATE TRIGGER entry_added AFTER INSERT ON entries WHEN new.text IS NOT NULL BEGIN
    INSERT INTO entry_search (rowid, text) VALUES (new.seq, new.text);
  END;
  CREATE TRIGGER entry_changed AFTER UPDATE ON entries WHEN old.unsettled = 0 OR new.unsettled = 0 BEGIN
    INSERT INTO entry_search (entry_search, rowid, text) SELECT 'delete', old.seq, old.text WHERE old.text IS NOT NULL;
    INSERT INTO entry_search (rowid, text) SELECT new.seq, new.text WHERE new.text IS NOT NULL;
  END;
  CREATE TRIGGER entry_removed AFTER DELETE ON entries WHEN old.text IS NOT NULL BEGIN
    INSERT INTO entry_search (entry_search, rowid, text) VALUES ('delete', old.seq, old.text);
  END;

  -- What a project spent stays on record when a chat is deleted.
  CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    chat_id TEXT,
    sprint INTEGER,
    role TEXT NOT NULL,
    role_name TEXT NOT NULL,
    agent TEXT NOT NULL,
    model TEXT NOT NULL,
    effort TEXT NOT NULL,
    subscription INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL DEFAULT 0,
    input INTEGER NOT NULL DEFAULT 0,
    output INTEGER NOT NULL DEFAULT 0,
    cache_read INTEGER NOT NULL DEFAULT 0,
    cache_write INTEGER NOT NULL DEFAULT 0,
    cost REAL
  ) STRICT;
  CREATE INDEX turns_by_chat ON turns (chat_id, sprint);
  CREATE INDEX turns_by_project ON turns (project_id, started_at);

  CREATE TABLE checkpoints (
    turn_id TEXT PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX checkpoints_by_chat ON checkpoints (chat_id);

  CREATE TABLE sprint_folders (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    number INTEGER NOT NULL,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    sprint INTEGER NOT NULL,
    PRIMARY KEY (project_id, number)
  ) STRICT;
  CREATE INDEX sprint_folders_by_chat ON sprint_folders (chat_id, sprint);

  CREATE TABLE known_agents (id TEXT PRIMARY KEY, status TEXT NOT NULL) STRICT;
  `,
];
