import type { ContextWindow } from '#shared/agents.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Entry, History } from './history.ts';
import type { Tool } from './tools/tool.ts';

/** No tokenizer is at hand. Code takes about this much, and prose less; the server's own count then corrects it. */
const TOKENS_PER_BYTE = 0.3;
/** An image weighs as much as some 1,500 tokens of text. */
const IMAGE_BYTES = 5000;
const ENTRY_BYTES = 20;
const MOST_OUTPUT_TOKENS = 16_384;

export function weigh(entry: Entry): number {
  if (entry.role === 'user') return ENTRY_BYTES + Buffer.byteLength(entry.text) + entry.images.length * IMAGE_BYTES;
  const { reasoning = '', reasoning_content = '' } = entry.thinking;
  const calls = entry.calls.map(({ input, result }) => JSON.stringify(input) + result);
  return (
    ENTRY_BYTES * (1 + calls.length) + Buffer.byteLength(entry.text + reasoning + reasoning_content + calls.join(''))
  );
}

/** What the server's count still says once the text is another: how many tokens a byte takes. */
export function densityOf({ measured }: History): History['measured'] {
  return measured && { bytes: 1, tokens: Math.min(1, measured.tokens / measured.bytes) };
}

export interface Budget {
  /** With what is reserved in it. */
  window: ContextWindow;
  /** The request as it stands, weighed and estimated. */
  bytes: number;
  tokens: number;
  /** It reaches into the room for output, so it is time to compact. */
  crowded: boolean;
  /** It would be refused or, worse, cut without a word. */
  overflows: boolean;
  /** How much conversation the window holds. */
  conversationBytes: number;
  resultCharacters: number;
}

export function budgetOf(window: ContextWindow, system: string, tools: Tool[], history: History): Budget {
  const { measured, summary = '', entries } = history;
  const rate = Math.min(1, Math.max(TOKENS_PER_BYTE, measured ? measured.tokens / measured.bytes : 0));
  const toolBytes = tools.length > 0 ? Buffer.byteLength(JSON.stringify(tools)) : 0;
  const systemBytes = Buffer.byteLength(system);
  const bytes = entries.reduce(
    (sum, entry) => sum + weigh(entry),
    toolBytes + systemBytes + Buffer.byteLength(summary),
  );
  const grown = measured && bytes >= measured.bytes;
  const tokens = Math.ceil(grown ? measured.tokens + (bytes - measured.bytes) * rate : bytes * rate);
  const reserved = {
    output: Math.min(MOST_OUTPUT_TOKENS, Math.floor(window.tokens / 5)),
    tools: Math.ceil(toolBytes * rate),
    margin: Math.floor(window.tokens / 20),
  };
  const input = window.tokens - reserved.output - reserved.margin;
  const conversationBytes = Math.max(0, Math.floor(input / rate) - toolBytes - systemBytes);
  return {
    window: { ...window, reserved },
    bytes,
    tokens,
    crowded: tokens > input,
    overflows: tokens > window.tokens - reserved.margin,
    conversationBytes,
    resultCharacters: Math.min(LIMITS.toolOutputCharacters, Math.max(500, Math.floor(conversationBytes / 4))),
  };
}
