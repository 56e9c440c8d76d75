import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { NoticeError } from '#shared/notices/notice.ts';
import { Signal } from '../signal.ts';
import { MIGRATIONS } from './migrations.ts';
import { watchPath } from './watch-path.ts';

/** A wait for the write lock blocks the whole process. After one in vain, the next writes hardly wait. */
const PATIENCE_MILLISECONDS = { usual: 3000, whileLocked: 20 };
const SQLITE = { busy: 5, corrupt: 11, notADatabase: 26 };

/** The one SQLite file that every Relevo process on this computer shares. It is synchronous: keep queries small. */
export class Database {
  /** Another process has committed something. */
  readonly changedElsewhere = new Signal();
  /** A transaction was undone, so whatever it changed in memory must be read again. */
  readonly rolledBack = new Signal();
  readonly #file: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #stopWatching: () => void;
  readonly #log: (line: string) => void;
  /** Set during a transaction. */
  #afterCommit: (() => void)[] | undefined;
  #wasLocked = false;
  #dataVersion: number | undefined;
  #nextLook: NodeJS.Timeout | undefined;

  constructor(home: string, log: (line: string) => void, migrations: readonly string[] = MIGRATIONS) {
    this.#log = log;
    this.#file = join(home, 'relevo.db');
    this.#connection = this.#explained(() => {
      // SQLite gives its side files the mode of this one.
      if (!existsSync(this.#file)) writeFileSync(this.#file, '', { flag: 'a', mode: 0o600 });
      return new DatabaseSync(this.#file);
    });
    try {
      this.#explained(() => this.#prepareFormat(migrations));
    } catch (error) {
      this.#connection.close();
      throw error;
    }
    this.catchUp();
    this.#stopWatching = watchPath(`${this.#file}-wal`, log, () => this.#lookSoon());
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#explained(() => this.#statement(sql).all(...values) as Row[]);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  run(sql: string, ...values: SQLInputValue[]): { changes: number; rowId: number } {
    const { changes, lastInsertRowid } = this.#explained(() => this.#statement(sql).run(...values));
    if (this.#wasLocked) this.#setLocked(false);
    return { changes: Number(changes), rowId: Number(lastInsertRowid) };
  }

  /** Takes the write lock and catches up first, so that what `work` reads, here or in memory, holds when it writes. */
  transaction<Result>(work: () => Result): Result {
    if (this.#afterCommit) return work();
    this.run('BEGIN IMMEDIATE');
    const afterCommit: (() => void)[] = (this.#afterCommit = []);
    let result: Result;
    try {
      this.catchUp();
      result = work();
      this.run('COMMIT');
    } catch (error) {
      this.#afterCommit = undefined;
      if (this.#connection.isTransaction) this.run('ROLLBACK');
      this.rolledBack.emit();
      throw error;
    }
    this.#afterCommit = undefined;
    for (const action of afterCommit) action();
    return result;
  }

  /** Now, or once the transaction under way is stored, and never if it is not. */
  afterCommit(action: () => void): void {
    if (this.#afterCommit) this.#afterCommit.push(action);
    else action();
  }

  /** Announces other processes' commits now. Call it before changing anything that is also held in memory. */
  catchUp(): void {
    const seen = this.#dataVersion;
    this.#dataVersion = this.get<{ data_version: number }>('PRAGMA data_version')?.data_version;
    if (seen !== undefined && seen !== this.#dataVersion) this.changedElsewhere.emit();
  }

  close(): void {
    this.#stopWatching();
    clearTimeout(this.#nextLook);
    this.#connection.close();
  }

  /** The log is written a moment before its commit can be read. */
  #lookSoon(): void {
    this.#nextLook ??= setTimeout(() => {
      this.#nextLook = undefined;
      try {
        this.catchUp();
      } catch (error) {
        this.#log(String(error));
      }
    }, 50).unref();
  }

  #prepareFormat(migrations: readonly string[]): void {
    const version = (): number => {
      const stored = this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
      if (stored > migrations.length) throw new NoticeError({ code: 'newerFormat', file: this.#file });
      return stored;
    };
    this.#setLocked(false);
    const found = version();
    this.#connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
    if (found > 0 && found < migrations.length) {
      const backup = `${this.#file}.version-${found}.backup`;
      rmSync(backup, { force: true });
      writeFileSync(backup, '', { mode: 0o600 });
      this.run('VACUUM INTO ?', backup);
    }
    if (version() === migrations.length) return;
    this.transaction(() => {
      for (const migration of migrations.slice(version())) this.#connection.exec(migration);
      this.#connection.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  #setLocked(locked: boolean): void {
    this.#wasLocked = locked;
    this.#connection.exec(`PRAGMA busy_timeout = ${PATIENCE_MILLISECONDS[locked ? 'whileLocked' : 'usual']}`);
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
      const cause = ((error as { errcode?: number }).errcode ?? 0) & 0xff;
      if (cause === SQLITE.busy) this.#setLocked(true);
      const code = cause === SQLITE.corrupt || cause === SQLITE.notADatabase ? 'databaseDamaged' : 'storageFailed';
      throw new NoticeError({ code, file: this.#file, detail: error.message }, { cause: error });
    }
  }
}
