import type { EntryOf } from '#shared/transcript.ts';
import type { Action } from '#shared/turns.ts';
import { isReadOnlyCommand } from '../agents/read-only-command.ts';
import { pathWithin } from '../projects/paths.ts';
import type { Write } from './authorship.ts';

/** Codex announces a tool that needs no approval only once it has begun. */
const ANNOUNCED_LATE_MILLISECONDS = 2000;
/** A file's time comes from a coarser clock than ours. */
const CLOCK_MILLISECONDS = 20;

interface Call {
  /** What it does, to match it with its permission card. */
  subject: string;
  paths?: string[];
  /** Absent while it waits for the user, and for good if it is refused. */
  from?: number;
  to?: number;
}

/** One turn's tool calls that could write, with when each of them ran. */
export class WriteLog {
  readonly #cwd: string;
  readonly #calls = new Map<string, Call>();

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  get isWriting(): boolean {
    return this.#calls.values().some(({ from, to }) => from !== undefined && to === undefined);
  }

  /** Returns whether the tool could write. */
  start(id: string, action: Action): boolean {
    const call = this.#callOf(action);
    if (call) this.#calls.set(id, { ...call, from: Date.now() - ANNOUNCED_LATE_MILLISECONDS });
    return call !== undefined;
  }

  /** While a card waits, whatever changes in the folder is not this tool's doing. */
  permission({ action, status }: EntryOf<'permission'>): void {
    const subject = this.#callOf(action)?.subject;
    const call = this.#calls.values().find((each) => each.to === undefined && each.subject === subject);
    if (call) call.from = status === 'allowed' ? Date.now() - CLOCK_MILLISECONDS : undefined;
  }

  /** Returns whether the tool could write. */
  end(id: string): boolean {
    const call = this.#calls.get(id);
    if (call) call.to = Date.now() + CLOCK_MILLISECONDS;
    return call !== undefined;
  }

  /** A tool that is still running counts until `horizon`. */
  writes(horizon: number): Write[] {
    return [...this.#calls.values()].flatMap(({ paths, from, to = horizon }) =>
      from === undefined ? [] : [{ paths, from, to }],
    );
  }

  #callOf(action: Action): Call | undefined {
    if (action.kind === 'other') return { subject: action.name };
    if (action.kind === 'command') return isReadOnlyCommand(action.command) ? undefined : { subject: action.command };
    if (action.kind !== 'edit') return undefined;
    const paths = action.files.map(({ path }) => pathWithin(this.#cwd, path) ?? path);
    return { subject: paths.join('\0'), paths: paths.length > 0 ? paths : undefined };
  }
}
