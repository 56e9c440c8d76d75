import { setTimeout } from 'node:timers/promises';
import type { TurnHost } from '../agent.ts';
import { FailureError } from '../failure-error.ts';

const WAITS_MS = [500, 2000];
const LONGEST_WAIT_MS = 20_000;

/** Not 500: llama.cpp answers it to requests that can never work. */
const PASSING = [502, 503, 504];

/** Tries again after a cut stream, a server that is busy or starting, or a rate limit that is about to end. */
export async function withRetries<Value>(
  attempt: () => Promise<Value>,
  host: TurnHost,
  signal: AbortSignal,
): Promise<Value> {
  for (const [index, usualWait] of WAITS_MS.entries()) {
    try {
      return await attempt();
    } catch (error) {
      if (signal.aborted || !(error instanceof FailureError)) throw error;
      const { notice, resetsAt, detail } = error.failure;
      const wait = Math.max(usualWait, (resetsAt ?? 0) - Date.now());
      const passes =
        notice?.code === 'serverStreamCut' || PASSING.includes(error.status ?? 0) || resetsAt !== undefined;
      if (!passes || wait > LONGEST_WAIT_MS) throw error;
      host.emit({ type: 'activity', activity: { kind: 'retrying', attempt: index + 1, detail } });
      await setTimeout(wait, undefined, { signal });
      host.emit({ type: 'activity', activity: undefined });
    }
  }
  return attempt();
}
