import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { explain } from '../storage/text-files.ts';

/**
 * Tells which Relevo processes are alive. Each holds a lock on an empty file, which the system lets go however the
 * process ends. A process id would not do: it is reused, and in a container it is the same on every start.
 */
export class Presence {
  readonly self = randomUUID();
  readonly #folder: string;
  #lock: DatabaseSync | undefined;

  constructor(home: string) {
    this.#folder = join(home, 'processes');
  }

  /** Call it before `self` is stored where another process can read it. */
  show(): void {
    if (this.#lock) return;
    const file = this.#fileOf(this.self);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, '', { mode: 0o600 });
      // SQLite is the only way to a file lock that Node has.
      const lock = new DatabaseSync(file);
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      this.#lock = lock;
    } catch (error) {
      throw explain(error, 'fileUnwritable', file);
    }
  }

  isAlive(id: string | null): boolean {
    if (id === null) return false;
    const file = this.#fileOf(id);
    let probe: DatabaseSync | undefined;
    try {
      probe = new DatabaseSync(file, { readOnly: true });
      probe.exec('PRAGMA schema_version');
    } catch {
      return existsSync(file);
    } finally {
      probe?.close();
    }
    rmSync(file, { force: true });
    return false;
  }

  leave(): void {
    this.#lock?.close();
    rmSync(this.#fileOf(this.self), { force: true });
  }

  #fileOf(id: string): string {
    return join(this.#folder, encodeURIComponent(id));
  }
}
