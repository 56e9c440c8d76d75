import type { SDKAssistantMessageError } from '@anthropic-ai/claude-agent-sdk/core';
import type { FailureKind } from '#shared/turns.ts';

/** What Claude Code says of a failed request. `code` is its `api_error`, which is missing from the SDK's types. */
export interface ApiFailure {
  error?: SDKAssistantMessageError;
  code?: string;
  status?: number | null;
  text: string;
}

/**
 * As in "Claude Opus is not available with the Claude Pro plan" or "does not have access to model claude-opus-5-6".
 * Naming a model is not enough: "This model does not support images" is a fault of the request.
 */
const MODEL_DENIED = [
  /\b(?:model|claude[- ](?:fable|opus|sonnet|haiku))\S* (?:\S+ )?is(?: not|n't) (?:available|allowed|enabled|included)/i,
  /\b(?:access|permission|allowed|authorized) to (?:\w+ ){0,3}model\b/i,
  /\binvalid model\b/i,
];

export function failureKindOf({ error, code, status, text }: ApiFailure): FailureKind {
  // The second comes as a `rate_limit`, but waiting never helps.
  if (error === 'model_not_found' || code === 'model_requires_usage_credits') return 'model-refused';
  if (error === 'rate_limit' || error === 'billing_error') return 'usage-limit';
  if (error === 'server_error' || error === 'overloaded') return 'outage';
  if (code === 'prompt_too_long' || /^prompt is too long/i.test(text)) return 'context-overflow';
  if (status !== 401 && MODEL_DENIED.some((pattern) => pattern.test(text))) return 'model-refused';
  // A 403 comes as `authentication_failed`, although the login is good.
  if (status === 403 || code === 'request_forbidden') return 'other';
  return error === 'authentication_failed' || error === 'cloud_credential_error' ? 'signed-out' : 'other';
}

export function detailOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
