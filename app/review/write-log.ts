import type { Action } from '#shared/turns.ts';
import { isReadOnlyCommand } from '../agents/read-only-command.ts';
import { pathWithin } from '../projects/paths.ts';
import { CLOCK_MILLISECONDS, type Write } from './authorship.ts';

/** Codex announces a tool that needs no approval only once it has begun. */
const ANNOUNCED_LATE_MILLISECONDS = 2000;

export interface Call {
  /** What it does, to match it with its request for permission. */
  subject: string;
  paths?: string[];
  /** The diff that an edit stated for each of `paths`. */
  patches?: string[];
  /** It waits for our word, so it writes nothing before `from`. */
  waits?: boolean;
  /** Absent while it waits, and for good if it is refused. */
  from?: number;
  to?: number;
  failed?: boolean;
}

/** One turn's tool calls that could write, with when each of them ran. */
export class WriteLog {
  readonly #cwd: string;
  readonly #calls = new Map<string, Call>();
  #agentAlwaysWaits = false;

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  get isWriting(): boolean {
    return this.#calls.values().some(({ from, to }) => from !== undefined && to === undefined);
  }

  /** The calls that began without waiting. */
  get unheld(): Call[] {
    return [...this.#calls.values()].filter(({ waits }) => !waits);
  }

  /** Returns whether the tool could write. */
  start(id: string, action: Action): boolean {
    const call = this.#calls.get(id) ?? this.#callOf(action);
    if (!call) return false;
    call.waits ||= this.#agentAlwaysWaits;
    if (!call.waits) call.from = Date.now() - ANNOUNCED_LATE_MILLISECONDS;
    this.#calls.set(id, call);
    return true;
  }

  /** The agent stops before every tool, so one that it has only announced is not running yet. */
  holdById(id: string, action: Action): Call | undefined {
    this.#agentAlwaysWaits = true;
    for (const call of this.unheld) hold(call);
    return this.start(id, action) ? hold(this.#calls.get(id)) : undefined;
  }

  /** Until it is released, whatever changes in the folder is not this tool's doing. */
  holdByAction(action: Action): Call | undefined {
    const wanted = this.#callOf(action);
    const same = [...this.#calls.values()].filter(({ subject, to }) => to === undefined && subject === wanted?.subject);
    return hold(same.findLast(({ from }) => from !== undefined) ?? same[0]) ?? wanted;
  }

  release(call: Call): void {
    call.from = Date.now() - CLOCK_MILLISECONDS;
  }

  /** Returns whether the tool could write. */
  end(id: string, failed: boolean): boolean {
    const call = this.#calls.get(id);
    if (call) Object.assign(call, { to: Date.now() + CLOCK_MILLISECONDS, failed });
    return call !== undefined;
  }

  /** A tool that is still running counts until `horizon`. */
  writes(horizon: number): Write[] {
    return [...this.#calls.values()].flatMap(({ paths, from, to = horizon, failed }) =>
      from === undefined ? [] : [{ paths, from, to, ...(failed && { failed }) }],
    );
  }

  #callOf(action: Action): Call | undefined {
    if (action.kind === 'other') return { subject: action.name };
    if (action.kind === 'command') return isReadOnlyCommand(action.command) ? undefined : { subject: action.command };
    if (action.kind !== 'edit') return undefined;
    const paths = action.files.map(({ path }) => pathWithin(this.#cwd, path) ?? path);
    if (paths.length === 0) return { subject: '' };
    return { subject: paths.join('\0'), paths, patches: action.files.map(({ diff }) => diff) };
  }
}

function hold(call: Call | undefined): Call | undefined {
  return call && Object.assign(call, { waits: true, from: undefined });
}
