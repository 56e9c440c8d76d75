import { type Notice, noticeText } from '#shared/notices/notice.ts';
import type { Failure, FailureKind } from '#shared/turns.ts';
import { FailureError } from '../failure-error.ts';
import type { TurnError } from './protocol.ts';

/** A thread that belongs to another provider cannot go on either. */
const LOST_THREAD =
  /no rollout found|thread not found|invalid (thread|session) id|Cannot change this thread's model provider/i;
const BROKEN_CONFIG = /(?:configuration(?: layers)?|feature override precedence): (.*)/s;

export class CodexError extends FailureError {
  static fromNotice(kind: FailureKind, notice: Notice): CodexError {
    return new CodexError({ kind, notice, detail: noticeText(notice, 'en') });
  }

  /** Nearly all of Codex's error replies share one code, so only their words tell them apart. */
  static fromReply(detail: string): CodexError {
    if (LOST_THREAD.test(detail)) return new CodexError({ kind: 'session-lost', detail });
    const fault = BROKEN_CONFIG.exec(detail)?.[1]?.trim();
    return new CodexError({
      kind: 'other',
      detail,
      notice: fault ? { code: 'codexConfigBroken', detail: fault } : undefined,
    });
  }
}

export function failureOfThrown(error: unknown): Failure {
  if (error instanceof CodexError) return error.failure;
  return { kind: 'other', detail: error instanceof Error ? error.message : String(error) };
}

const KIND_BY_NAME: Record<string, FailureKind> = {
  modelNotFound: 'model-refused',
  unauthorized: 'signed-out',
  contextWindowExceeded: 'context-overflow',
  usageLimitExceeded: 'usage-limit',
  rateLimitExceeded: 'usage-limit',
  apiKeySpendLimitExceeded: 'usage-limit',
  projectSpendLimitExceeded: 'usage-limit',
  organizationSpendLimitExceeded: 'usage-limit',
  internalServerError: 'outage',
  serverOverloaded: 'outage',
  flexUnavailable: 'outage',
};

/** Codex files these under "other", with the server's reply as the message. */
const KIND_BY_WORDS: [RegExp, FailureKind][] = [
  // "The 'X' model is not supported when using Codex with a ChatGPT account."
  [/' model is not supported|model_not_found|does not have access to model/i, 'model-refused'],
  // llama.cpp, as the user's own provider.
  [/exceed_context_size_error/, 'context-overflow'],
  [/stream disconnected/i, 'outage'],
];

export function failureOf({ message, codexErrorInfo: info, additionalDetails }: TurnError): Failure {
  // A retry's message is only "Reconnecting... 1/5".
  const words = additionalDetails ?? message;
  return { kind: kindOf(info, words), detail: serverWords(words) };
}

function kindOf(info: TurnError['codexErrorInfo'], words: string): FailureKind {
  const named = typeof info === 'string' ? KIND_BY_NAME[info] : undefined;
  if (named) return named;
  // Null when no server answered.
  const status = typeof info === 'object' ? httpStatusOf(info) : undefined;
  if (status === 401) return 'signed-out';
  if (status === 429) return 'usage-limit';
  if (status && status >= 500) return 'outage';
  return KIND_BY_WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? (status === null ? 'outage' : 'other');
}

function httpStatusOf(info: Record<string, unknown> | null): number | null | undefined {
  const [cause] = Object.values(info ?? {}) as ({ httpStatusCode?: number | null } | null)[];
  return cause?.httpStatusCode;
}

function serverWords(words: string): string {
  try {
    const { detail, error } = JSON.parse(words) as { detail?: unknown; error?: { message?: unknown } };
    const said = detail ?? error?.message;
    return typeof said === 'string' ? said : words;
  } catch {
    return words;
  }
}
