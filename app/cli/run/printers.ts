import type { Entry, EntryOf } from '#shared/transcript.ts';
import type { ChatEvent } from '#shared/views.ts';
import { indented, printable, say, sayJson, t, warn, type Style } from '../output.ts';
import { entryText } from './entry-text.ts';

type TranscriptEvent = Extract<ChatEvent, { type: 'entry' | 'delta' | 'remove' }>;

export interface Printer {
  show(event: TranscriptEvent): void;
  /** Something that the command itself has to say. `fields` are for a program that reads the JSON. */
  note(type: 'warning' | 'activity' | 'waiting', text: string, fields?: object): void;
  /** Whatever comes next starts on a line of its own, after all the text so far. */
  flush(): void;
}

export function createPrinter(json: boolean | undefined): Printer {
  if (json) return new SettledText(jsonPrinter);
  return process.stdout.isTTY ? new TextPrinter() : new SettledText(new TextPrinter());
}

export function isFailure(entry: Entry): boolean {
  return entry.kind === 'failure' || ('failed' in entry && entry.failed === true);
}

const jsonPrinter: Printer = {
  show(event) {
    if (event.type !== 'entry') return sayJson(event);
    const { kind, ...fields } = event.entry;
    const text = entryText(event.entry);
    sayJson({ type: kind, ...fields, ...(text !== undefined && { text }) });
    if (isFailure(event.entry)) warn(text ?? '');
  },
  note: (type, text, fields) => sayJson({ type, text, ...fields }),
  flush() {},
};

/**
 * An agent whose stream is cut takes its partial text back and writes it again, and a pipe can take nothing back. So
 * a text is held until it is closed and something else follows it.
 */
class SettledText implements Printer {
  readonly #printer: Printer;
  readonly #held = new Map<number, EntryOf<'text' | 'thinking'>>();

  constructor(printer: Printer) {
    this.#printer = printer;
  }

  show(event: TranscriptEvent): void {
    if (event.type === 'delta') {
      const entry = this.#held.get(event.seq);
      if (entry) entry.text += event.text;
    } else if (event.type === 'remove') {
      if (!this.#held.delete(event.seq)) this.#printer.show(event);
    } else if (event.entry.kind === 'text' || event.entry.kind === 'thinking') {
      this.#held.set(event.entry.seq, { ...event.entry });
    } else {
      this.#release(({ open }) => !open);
      this.#printer.show(event);
    }
  }

  note(...note: Parameters<Printer['note']>): void {
    this.#release(({ open }) => !open);
    this.#printer.note(...note);
  }

  flush(): void {
    this.#release(() => true);
    this.#printer.flush();
  }

  #release(isSettled: (entry: EntryOf<'text' | 'thinking'>) => boolean): void {
    for (const entry of [...this.#held.values()].filter(isSettled)) {
      this.#held.delete(entry.seq);
      this.#printer.show({ type: 'entry', entry });
    }
  }
}

const STYLES: Partial<Record<Entry['kind'], Style>> = { turn: 'bold', sprint: 'bold', relay: 'dim' };
/** These are the small print of a reply. */
const ASIDES = new Set<Entry['kind']>(['tool', 'permission', 'question', 'changes']);

class TextPrinter implements Printer {
  /** By entry, what was last printed for it. */
  readonly #printed = new Map<number, string>();
  readonly #replies = new Set<number>();
  #last: Entry['kind'] | undefined;
  /** The reply whose line the cursor is on. */
  #writing: number | undefined;

  show(event: TranscriptEvent): void {
    if (event.type === 'entry') return this.#entry(event.entry);
    if (!this.#replies.has(event.seq)) return;
    if (event.type === 'delta') this.#write(event.seq, event.text);
    else this.#line('tool', t.withdrawn, 'dim');
  }

  note(type: 'warning' | 'activity' | 'waiting', text: string): void {
    if (type === 'activity') this.#line('tool', indented(text), 'dim');
    else this.#line('notice', text, type === 'warning' ? 'yellow' : undefined);
  }

  flush(): void {
    if (this.#writing !== undefined && !this.#printed.get(this.#writing)?.endsWith('\n')) say();
    this.#writing = undefined;
  }

  #entry(entry: Entry): void {
    const { kind, seq } = entry;
    const text = entryText(entry);
    const printed = this.#printed.get(seq) ?? '';
    if (!text || text === printed) return;
    if (kind === 'text') return this.#write(seq, text.slice(printed.length));
    this.#printed.set(seq, text);
    if (isFailure(entry)) {
      this.flush();
      warn(text);
    } else if (ASIDES.has(kind)) this.#line('tool', indented(text), 'dim');
    else this.#line(kind, text, kind === 'notice' && entry.tone === 'warning' ? 'yellow' : STYLES[kind]);
  }

  #write(seq: number, text: string): void {
    if (this.#writing !== seq) this.#start('text');
    this.#writing = seq;
    this.#replies.add(seq);
    this.#printed.set(seq, (this.#printed.get(seq) ?? '') + text);
    process.stdout.write(printable(text));
  }

  #line(kind: Entry['kind'], text: string, style?: Style): void {
    this.#start(kind);
    say(text, style);
  }

  /** A blank line sets each block apart. A reply sits under its header, and tool lines stay together. */
  #start(kind: Entry['kind']): void {
    this.flush();
    const follows =
      this.#last === 'turn' ? kind === 'text' || kind === 'tool' : this.#last === 'tool' && kind === 'tool';
    if (this.#last && !follows) say();
    this.#last = kind;
  }
}
