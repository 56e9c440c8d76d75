import { z } from 'zod';
import { noticeOf, noticeText, type Notice } from '#shared/notices/notice.ts';
import type { Failure, FailureKind } from '#shared/turns.ts';
import { FailureError } from '../failure-error.ts';

export function fail(kind: FailureKind, notice: Notice, detail = noticeText(notice, 'en')): FailureError {
  return new FailureError({ kind, detail, notice });
}

export function failureOf(error: unknown): Failure {
  return (error instanceof FailureError ? error : fail('other', noticeOf(error))).failure;
}

/** Who a failure is about. */
export interface Origin {
  provider: string;
  url: string;
}

const OVERFLOW = new RegExp(
  [
    'exceed_context_size|exceeds the available context', // llama.cpp
    'greater than the context length', // LM Studio
    'maximum context length|context_length_exceeded', // vLLM, OpenRouter, OpenAI
    'input token count.*exceeds the maximum', // Gemini
    'prompt (is )?too long', // Ollama's cloud
  ].join('|'),
  'i',
);
/** Gemini answers a wrong key with a 400. */
const BAD_KEY = /API key not valid|API_KEY_INVALID|pass a valid API key/i;
const NO_SUCH_MODEL = /model_not_found|model\b.{0,200}\b(not found|does not exist)|not a valid model/i;
/** Ollama, vLLM, OpenRouter and llama.cpp, in that order. */
const NO_TOOLS = /does not support tools|enable-auto-tool-choice|support tool use|tools param requires/i;
const DETAIL_CHARACTERS = 2000;

const message = z.object({ message: z.string() }).transform((error) => error.message);
const errorBody = z.union([
  z.object({ error: z.union([message, z.string()]) }).transform(({ error }) => error),
  message,
]);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What an error reply means. An error inside a stream has the status that it names, if any. */
export function refusal(origin: Origin, status: number, body: string, hasKey: boolean): FailureError {
  const { provider } = origin;
  const isPage = body.trimStart().startsWith('<');
  const words = errorBody.safeParse([parseJson(body)].flat()[0]).data ?? (isPage ? '' : body.trim());
  const detail = words.slice(0, DETAIL_CHARACTERS) || `HTTP ${status}`;
  const as = (kind: FailureKind, notice: Notice = { code: 'serverError', provider, detail }): FailureError =>
    new FailureError({ kind, detail, notice }, status);

  if (status === 401 || BAD_KEY.test(body) || (status === 403 && !isPage && /key|auth/i.test(body))) {
    return as('signed-out', { code: hasKey ? 'serverKeyRefused' : 'serverKeyNeeded', provider });
  }
  // A proxy's 502 page says that the server behind it is down, not that the URL is wrong.
  if (isPage) return as('outage', { code: status >= 500 ? 'serverDown' : 'serverSentHtml', ...origin });
  if (OVERFLOW.test(body)) return as('context-overflow', { code: 'serverWindowExceeded', provider });
  if (status === 402 || status === 429) return as('usage-limit');
  if (status >= 500) return as('outage');
  return as(NO_SUCH_MODEL.test(body) ? 'model-refused' : 'other');
}

export function refusesTools(error: unknown): boolean {
  return error instanceof FailureError && NO_TOOLS.test(error.message);
}

export function overflowed(error: unknown): boolean {
  return error instanceof FailureError && error.failure.kind === 'context-overflow';
}

/** What a broken connection means. Node's `fetch` gives up by itself after five minutes of silence. */
export function connectionFailure(origin: Origin, error: unknown, otherwise: Notice): FailureError {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const detail = cause instanceof Error ? cause.message || cause.name : String(cause);
  const timedOut = cause instanceof Error && cause.name.endsWith('TimeoutError');
  return fail('outage', timedOut ? { code: 'serverSlow', ...origin } : otherwise, detail);
}
