import { closeSync, openSync, rmSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { NoticeError } from '#shared/notices/notice.ts';
import { Signal } from '../signal.ts';
import { MIGRATIONS } from './migrations.ts';

/** The one SQLite file that every Relevo process on this computer shares. It is synchronous: keep queries small. */
export class Database {
  /** Another process has committed something. */
  readonly changedElsewhere = new Signal();
  readonly #file: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #watcher: FSWatcher;
  #dataVersion: number | undefined;
  #nextLook: NodeJS.Timeout | undefined;

  constructor(home: string, migrations: readonly string[] = MIGRATIONS) {
    this.#file = join(home, 'relevo.db');
    this.#connection = this.#explained(() => {
      // SQLite gives its side files the mode of this one.
      closeSync(openSync(this.#file, 'a', 0o600));
      return new DatabaseSync(this.#file);
    });
    try {
      this.#explained(() => this.#prepareFormat(migrations));
    } catch (error) {
      this.#connection.close();
      throw error;
    }
    this.catchUp();
    this.#watcher = watch(`${this.#file}-wal`, { persistent: false }, () => this.#lookSoon());
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#explained(() => this.#statement(sql).all(...values) as Row[]);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  run(sql: string, ...values: SQLInputValue[]): { changes: number; rowId: number } {
    const { changes, lastInsertRowid } = this.#explained(() => this.#statement(sql).run(...values));
    return { changes: Number(changes), rowId: Number(lastInsertRowid) };
  }

  /** Takes the write lock first, so that what `work` reads still holds when it writes. */
  transaction<Result>(work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      if (this.#connection.isTransaction) this.run('ROLLBACK');
    }
  }

  /** Announces other processes' commits now. Call it before changing anything that is also held in memory. */
  catchUp(): void {
    const seen = this.#dataVersion;
    this.#dataVersion = this.get<{ data_version: number }>('PRAGMA data_version')?.data_version;
    if (seen !== undefined && seen !== this.#dataVersion) this.changedElsewhere.emit();
  }

  close(): void {
    this.#watcher.close();
    clearTimeout(this.#nextLook);
    this.#connection.close();
  }

  /** The log is written a moment before its commit can be read. */
  #lookSoon(): void {
    this.#nextLook ??= setTimeout(() => {
      this.#nextLook = undefined;
      this.catchUp();
    }, 50).unref();
  }

  #prepareFormat(migrations: readonly string[]): void {
    const version = (): number => this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    this.#connection.exec('PRAGMA busy_timeout = 3000');
    const found = version();
    if (found > migrations.length) throw new NoticeError({ code: 'newerFormat', file: this.#file });
    this.#connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
    if (found > 0 && found < migrations.length) {
      const backup = `${this.#file}.version-${found}.backup`;
      rmSync(backup, { force: true });
      closeSync(openSync(backup, 'a', 0o600));
      this.run('VACUUM INTO ?', backup);
    }
    if (version() === migrations.length) return;
    this.transaction(() => {
      for (const migration of migrations.slice(version())) this.#connection.exec(migration);
      this.#connection.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  #statement(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof NoticeError || !(error instanceof Error)) throw error;
      throw new NoticeError({ code: 'storageFailed', file: this.#file, detail: error.message }, { cause: error });
    }
  }
}
