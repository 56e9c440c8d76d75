import type { ContextWindow } from './agents.ts';
import { LIMITS } from './limits.ts';

const FALLBACK_TOKENS = 45_000;
const MARKS = { announced: '', limit: '~', fallback: '?' };

/** The least of what the server announces, the user's limit and Relevo's own. Zero is as good as unknown. */
export function contextWindow({ announced, limit }: { announced?: number; limit?: number }): ContextWindow {
  if (!announced && !limit) return { tokens: FALLBACK_TOKENS, source: 'fallback' };
  return {
    tokens: Math.min(announced || Infinity, limit || Infinity, LIMITS.contextWindowTokens),
    source: limit && (!announced || limit < Math.min(announced, LIMITS.contextWindowTokens)) ? 'limit' : 'announced',
    ...(announced ? { announced } : {}),
    ...(limit ? { limit } : {}),
  };
}

/** `500k`, `1M`, `32k~` for a chosen limit, `45k?` for the fallback. */
export function formatWindow({ tokens, source }: ContextWindow): string {
  return roundTokens(tokens) + MARKS[source];
}

function roundTokens(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  // Everyone calls 32,768 tokens "32k", and 128,000 "128k".
  const unit = tokens % 1024 === 0 && tokens % 1000 !== 0 ? 1024 : 1000;
  const thousands = Math.round(tokens / unit);
  return thousands < 1000 ? `${thousands}k` : `${Number((thousands / unit).toFixed(1))}M`;
}
