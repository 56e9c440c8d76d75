import type { Notice } from '#shared/notices/notice.ts';
import type { Entry, EntryBody, EntryOf, Page } from '#shared/transcript.ts';
import type { ChatEvent } from '#shared/views.ts';
import type { Database } from '../storage/database.ts';

const PAGE_ENTRIES = 60;
/** A kill may lose 250 ms of a stream at most, and a timer is late on a busy machine. */
const FLUSH_MILLISECONDS = 100;

interface Row {
  seq: number;
  at: number;
  body: string;
}

/** A chat's entries. Each is stored before it is published, but for streamed text, which is stored a moment later. */
export class Transcript {
  readonly #database: Database;
  readonly #chatId: string;
  readonly #publish: (event: ChatEvent) => void;
  /** Entries with text that is not stored yet. */
  readonly #streaming = new Map<number, EntryOf<'text' | 'thinking'>>();
  #nextFlush: NodeJS.Timeout | undefined;
  #flushFailure: unknown;
  #announced: EntryOf<'notice'> | undefined;

  constructor(database: Database, chatId: string, publish: (event: ChatEvent) => void) {
    this.#database = database;
    this.#chatId = chatId;
    this.#publish = publish;
  }

  append<Body extends EntryBody>(body: Body): Body & { seq: number; at: number } {
    const at = Date.now();
    const sql = 'INSERT INTO entries (chat_id, at, unsettled, body) VALUES (?, ?, ?, ?)';
    const { rowId } = this.#database.run(sql, this.#chatId, at, Number(isUnsettled(body)), JSON.stringify(body));
    const entry = { ...body, seq: rowId, at };
    if (this.#announced) this.#database.afterCommit(() => this.#withdrawAnnouncement());
    this.#publish({ type: 'entry', entry: { ...entry } });
    return entry;
  }

  notice(notice: Notice, tone: 'info' | 'warning' = 'info'): void {
    this.append({ kind: 'notice', notice, tone });
  }

  /** For the one thing that cannot be stored: that storing has failed. It shows last, until something is stored again. */
  announce(notice: Notice): void {
    if (this.#announced) return;
    const seq = (this.#select('1 ORDER BY seq DESC LIMIT 1')[0]?.seq ?? 0) + 0.5;
    this.#announced = { kind: 'notice', notice, tone: 'warning', failed: true, seq, at: Date.now() };
    this.#publish({ type: 'entry', entry: this.#announced });
  }

  replace(entry: Entry): void {
    this.#store(entry);
    // Text that could not be stored stays in memory, and is stored once there is room.
    this.#database.afterCommit(() => this.#streaming.delete(entry.seq));
    this.#publish({ type: 'entry', entry: { ...entry } });
  }

  /** Adds to an open entry, in place. */
  extend(entry: EntryOf<'text' | 'thinking'>, text: string): void {
    const failure = this.#flushFailure;
    this.#flushFailure = undefined;
    if (failure) throw failure;
    entry.text += text;
    this.#streaming.set(entry.seq, entry);
    this.#publish({ type: 'delta', seq: entry.seq, text });
    this.#nextFlush ??= setTimeout(() => this.#flush(), FLUSH_MILLISECONDS);
  }

  remove(seq: number): void {
    this.#streaming.delete(seq);
    this.#database.run('DELETE FROM entries WHERE seq = ?', seq);
    this.#publish({ type: 'remove', seq });
  }

  /** Closes whatever a turn left open, so that no card waits for an agent that is gone. */
  settleAll(): void {
    clearTimeout(this.#nextFlush);
    this.#nextFlush = this.#flushFailure = undefined;
    for (const entry of this.#select('unsettled = 1')) this.replace(settled(entry));
  }

  /** The latest entries, or those next to `seq`. */
  page(from: 'before' | 'after' | 'around' = 'before', seq: number = Number.MAX_SAFE_INTEGER): Page {
    const [earlierCount, laterCount] = {
      before: [PAGE_ENTRIES, 0],
      after: [0, PAGE_ENTRIES],
      around: [PAGE_ENTRIES / 2, PAGE_ENTRIES / 2],
    }[from] as [number, number];
    const split = from === 'after' ? seq + 1 : seq;
    const earlier = this.#select('seq < ? ORDER BY seq DESC LIMIT ?', split, earlierCount + 1);
    const later = this.#select('seq >= ? ORDER BY seq LIMIT ?', split, laterCount + 1);
    const announced = this.#announced && this.#announced.seq < split && from === 'before' ? [this.#announced] : [];
    return {
      entries: [...earlier.slice(0, earlierCount).toReversed(), ...later.slice(0, laterCount), ...announced],
      hasEarlier: earlier.length > earlierCount,
      hasLater: later.length > laterCount,
    };
  }

  all(): Entry[] {
    return this.#select('1 ORDER BY seq');
  }

  isEmpty(): boolean {
    return this.#select('1 LIMIT 1').length === 0;
  }

  /** The newest entry of a kind whose field has this value. */
  findLast<Kind extends Entry['kind']>(kind: Kind, field: string, value: string): EntryOf<Kind> | undefined {
    const condition = "body ->> 'kind' = ? AND body ->> ? = ? ORDER BY seq DESC LIMIT 1";
    return this.#select(condition, kind, field, value)[0] as EntryOf<Kind> | undefined;
  }

  #withdrawAnnouncement(): void {
    if (this.#announced) this.#publish({ type: 'remove', seq: this.#announced.seq });
    this.#announced = undefined;
  }

  #select(condition: string, ...values: (string | number)[]): Entry[] {
    const rows = this.#database.all<Row>(
      `SELECT seq, at, body FROM entries WHERE chat_id = ? AND ${condition}`,
      this.#chatId,
      ...values,
    );
    return rows.map(({ seq, at, body }) => ({
      ...(this.#streaming.get(seq) ?? (JSON.parse(body) as EntryBody)),
      seq,
      at,
    }));
  }

  #store({ seq, at: _at, ...body }: Entry): void {
    this.#database.run(
      'UPDATE entries SET unsettled = ?, body = ? WHERE seq = ?',
      Number(isUnsettled(body)),
      JSON.stringify(body),
      seq,
    );
  }

  #flush(): void {
    this.#nextFlush = undefined;
    try {
      for (const entry of this.#streaming.values()) this.#store(entry);
      this.#streaming.clear();
    } catch (error) {
      // A timer has nobody to tell, so the next delta throws it, and that ends the turn.
      this.#flushFailure = error;
    }
  }
}

function isUnsettled(body: EntryBody): boolean {
  return 'status' in body
    ? body.status === 'running' || body.status === 'pending'
    : 'open' in body && body.open === true;
}

function settled(entry: Entry): Entry {
  if (entry.kind === 'text' || entry.kind === 'thinking') return { ...entry, open: undefined };
  if (entry.kind === 'tool' || entry.kind === 'check') return { ...entry, status: 'interrupted' };
  return entry.kind === 'permission' || entry.kind === 'question' ? { ...entry, status: 'expired' } : entry;
}
