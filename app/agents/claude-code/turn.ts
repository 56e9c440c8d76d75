import type {
  SDKAPIRetryMessage,
  SDKAssistantMessage,
  SDKMessage,
  SDKResultMessage,
} from '@anthropic-ai/claude-agent-sdk/core';
import type { TurnOutcome } from '../agent.ts';
import type { Bookmark } from './bookmark.ts';
import { createTranslator, SYNTHETIC } from './events.ts';
import { failureKindOf, type ApiFailure } from './failures.ts';
import type { ActiveTurn } from './permissions.ts';
import type { ClaudeProcess } from './process.ts';
import type { Prompt } from './prompt.ts';

/** An interrupt takes some 20 ms. A process that ignores one for this long is ended. */
const INTERRUPT_GRACE_MS = 3000;
/** A server can ask for a wait of minutes, which the user would rather hear of. */
const LONGEST_RETRY_WAIT_MS = 20_000;

export interface Exchange {
  /** `answered`: the model began to answer, so the prompt stays in the history. */
  ending: Promise<{ outcome: TurnOutcome; answered: boolean }>;
  receive(message: SDKMessage): void;
  /** The process is gone. */
  abandon(outcome: TurnOutcome): void;
}

interface ExchangeOptions extends ActiveTurn {
  process: ClaudeProcess;
  prompt: Prompt;
  cwd: string;
  /** The history has a new last entry. */
  onEntry: (bookmark: Bookmark) => void;
}

/** Sends a prompt and follows it to its one outcome. */
export function startExchange({ process, prompt, request, host, cwd, onEntry }: ExchangeOptions): Exchange {
  const { promise: ending, resolve } = Promise.withResolvers<Awaited<Exchange['ending']>>();
  const translate = createTranslator(request.model, cwd, (event) => {
    // The host takes the first word as proof that the conversation holds the prompt, and will not send it again.
    answered ||= event.type === 'text' || event.type === 'thinking' || event.type === 'tool-start';
    host.emit(event);
  });
  let phase: 'sent' | 'started' | 'requested' | 'ended' = 'sent';
  let answered = false;
  let apiFailure: ApiFailure | undefined;
  let resetsAt: number | undefined;
  /** The outcome of a turn that we cut short. */
  let interrupted: TurnOutcome | undefined;
  let grace: NodeJS.Timeout | undefined;

  function end(outcome: TurnOutcome): void {
    phase = 'ended';
    clearTimeout(grace);
    request.signal.removeEventListener('abort', stop);
    resolve({ outcome, answered });
  }

  function interrupt(outcome: TurnOutcome): void {
    interrupted ??= outcome;
    // It fails only when the process is gone, which ends the turn as well.
    process.control.interrupt().catch(() => {});
    grace ??= setTimeout(() => void process.end(), INTERRUPT_GRACE_MS);
  }

  function stop(): void {
    interrupt({ status: 'stopped' });
  }

  function failed(cause: ApiFailure): TurnOutcome {
    const kind = failureKindOf(cause);
    return {
      status: 'failed',
      failure: { kind, detail: cause.text, ...(kind === 'usage-limit' && resetsAt && { resetsAt }) },
    };
  }

  function onRetry({ error, error_status: status, attempt, retry_delay_ms: wait }: SDKAPIRetryMessage): void {
    // The first retry of a 401 may bring a refreshed token. The rest would send the same one.
    if (wait <= LONGEST_RETRY_WAIT_MS && (status !== 401 || attempt < 2)) return;
    resetsAt ??= Date.now() + wait;
    interrupt(failed({ error, status, text: `API Error: ${status} ${error}` }));
  }

  function onAssistant(message: SDKAssistantMessage & { api_error?: string }): void {
    if (message.message.model !== SYNTHETIC) {
      answered = true;
      onEntry({ session: message.session_id, last: message.uuid });
    } else if (message.error) {
      const text = message.message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
      apiFailure = { error: message.error, code: message.api_error, text };
    }
  }

  function outcomeOf(result: SDKResultMessage): TurnOutcome {
    if (interrupted) return interrupted;
    if (!result.is_error) return { status: 'done' };
    if (result.subtype !== 'success') return failed({ text: result.errors.join('\n'), ...apiFailure });
    const overflow = ['prompt_too_long', 'blocking_limit'].includes(result.terminal_reason ?? '');
    return failed({
      text: result.result,
      ...apiFailure,
      status: result.api_error_status,
      ...(overflow && { code: 'prompt_too_long' }),
    });
  }

  function receive(message: SDKMessage): void {
    if (phase === 'ended') return;
    const subtype = message.type === 'system' ? message.subtype : undefined;
    if (subtype === 'init' && phase === 'sent') {
      phase = 'started';
      // An interrupt does nothing to a prompt that is still queued.
      if (interrupted) interrupt(interrupted);
    }
    if (message.type === 'result' && (message.user_message_uuid ?? prompt.uuid) !== prompt.uuid) return;
    translate(message);

    if (message.type === 'result') end(outcomeOf(message));
    else if (message.type === 'assistant' && !message.parent_tool_use_id) onAssistant(message);
    else if (message.type === 'user' && answered && !message.parent_tool_use_id && !('isReplay' in message)) {
      onEntry({ session: message.session_id, last: message.uuid });
    } else if (message.type === 'rate_limit_event') {
      const { status, resetsAt: seconds } = message.rate_limit_info;
      if (status === 'rejected' && seconds) resetsAt = seconds * 1000;
    } else if (message.type === 'system' && message.subtype === 'api_retry') onRetry(message);
    else if (message.type === 'system' && message.subtype === 'status' && phase === 'started') {
      phase = 'requested';
      onEntry({ session: message.session_id, last: prompt.uuid });
    }
  }

  request.signal.addEventListener('abort', stop);
  process.send(prompt);
  return { ending, receive, abandon: (outcome) => end(interrupted ?? outcome) };
}
