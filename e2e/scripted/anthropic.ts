import { randomUUID } from 'node:crypto';
import type { ModelRequest, Move, RawReply, Refusal, Stream } from './script.ts';
import { deltasOf, type Dialect, type Frame } from './server.ts';

type Content = string | { type: string; text?: string; content?: Content; input?: unknown }[] | undefined;

interface MessagesBody {
  model: string;
  system?: Content;
  messages: { role: string; content: Content }[];
  max_tokens: number;
  stream?: boolean;
  tools?: unknown[];
  output_config?: { effort?: string };
}

type Block =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'tool_use'; id: string; name: string; input: unknown };

/** Anthropic's Messages API, as Claude Code uses it. */
export const anthropicDialect: Dialect = {
  parse(call) {
    if (call.method !== 'POST' || call.path !== '/v1/messages') return undefined;
    const body = call.body as MessagesBody;
    const sinceReply = body.messages.slice(body.messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    const latest = sinceReply.map(({ content }) => textOf(content)).join('\n');
    const blocks = body.messages.flatMap(({ content }) => blocksOf(content));
    return {
      kind: kindOf(body, latest, 'x-claude-code-agent-id' in call.headers),
      model: body.model,
      effort: body.output_config?.effort,
      text: `${textOf(body.system)}\n${textOf(blocks)}`,
      latest,
      toolResults: sinceReply
        .flatMap(({ content }) => blocksOf(content))
        .filter(({ type }) => type === 'tool_result')
        .map(({ content }) => textOf(content)),
      imageCount: blocks.filter(({ type }) => type === 'image').length,
    };
  },

  render(stream, request) {
    const content = stream.moves.map(blockOf);
    const message = {
      // Claude Code merges messages that share an id.
      id: `msg_${randomUUID()}`,
      type: 'message',
      role: 'assistant',
      model: stream.model ?? request.model,
      content,
      stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
      stop_sequence: null,
      usage: {
        input_tokens: stream.usage?.input ?? 100,
        output_tokens: stream.usage?.output ?? 10,
        cache_read_input_tokens: stream.usage?.cacheRead ?? 0,
        cache_creation_input_tokens: 0,
      },
    };
    return (request.body as MessagesBody).stream ? framesOf(message, stream) : { status: 200, body: message };
  },

  refuse: (refusal, request) => REFUSALS[refusal](request),

  serve: ({ path }) => (path === '/v1/messages/count_tokens' ? { status: 200, body: { input_tokens: 1 } } : undefined),
};

export function anthropicError(status: number, type: string, message: string, details?: unknown): RawReply {
  return { status, body: { type: 'error', error: { type, message, details } } };
}

const REFUSALS: Record<Refusal, (request: ModelRequest) => RawReply> = {
  'model-refused': ({ model }) => anthropicError(404, 'not_found_error', `model: ${model}`),
  'usage-limit': () => ({
    ...anthropicError(429, 'rate_limit_error', 'You have reached your usage limit.'),
    headers: {
      'x-should-retry': 'false',
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': String(Math.floor(Date.now() / 1000) + 3600),
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    },
  }),
  'signed-out': () => anthropicError(401, 'authentication_error', 'invalid x-api-key'),
  outage: () => anthropicError(500, 'api_error', 'Internal server error'),
  'context-overflow': () =>
    anthropicError(400, 'invalid_request_error', 'prompt is too long: 1000001 tokens > 1000000 maximum'),
};

function kindOf(body: MessagesBody, latest: string, fromSubagent: boolean): ModelRequest['kind'] {
  if (/create a detailed summary of/i.test(latest)) return 'compaction';
  if (body.max_tokens === 1 || !body.tools?.length) return 'probe';
  return fromSubagent ? 'subagent' : 'turn';
}

function blocksOf(content: Content): Exclude<Content, string | undefined> {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

function textOf(content: Content): string {
  return blocksOf(content)
    .map((block) => block.text ?? (block.input ? JSON.stringify(block.input) : textOf(block.content)))
    .join('\n');
}

function blockOf(move: Move): Block {
  const call = (name: string, input: unknown): Block => ({
    type: 'tool_use',
    id: `toolu_${randomUUID().replaceAll('-', '')}`,
    name,
    input,
  });
  if ('say' in move) return { type: 'text', text: move.say };
  if ('think' in move) return { type: 'thinking', thinking: move.think, signature: 'c2NyaXB0ZWQ=' };
  if ('write' in move) return call('Write', { file_path: move.write, content: move.content });
  if ('edit' in move) return call('Edit', { file_path: move.edit, old_string: move.from, new_string: move.to });
  if ('read' in move) return call('Read', { file_path: move.read });
  if ('run' in move) return call('Bash', { command: move.run });
  if ('handoff' in move) return call('mcp__relevo__handoff', move.handoff);
  if ('tool' in move) return call(move.tool, move.input);
  return call('AskUserQuestion', {
    questions: move.ask.map(({ text, header = 'Question', options, multiple = false }) => ({
      question: text,
      header,
      multiSelect: multiple,
      options: options.map(({ label, description = '' }) => ({ label, description })),
    })),
  });
}

function* framesOf(
  message: { content: Block[]; stop_reason: string; usage: { output_tokens: number } },
  stream: Stream,
): Iterable<Frame> {
  const frame = (type: string, fields: object = {}): Frame => ({
    data: `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`,
  });
  const { content, stop_reason, usage } = message;
  yield frame('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  });
  for (const [index, block] of content.entries()) {
    const { empty, deltas } = piecesOf(block, stream);
    yield frame('content_block_start', { index, content_block: empty });
    for (const delta of deltas) {
      yield { ...frame('content_block_delta', { index, delta }), delta: { last: index === content.length - 1 } };
    }
    if (block.type === 'thinking') {
      yield frame('content_block_delta', { index, delta: { type: 'signature_delta', signature: block.signature } });
    }
    yield frame('content_block_stop', { index });
  }
  yield frame('message_delta', {
    delta: { stop_reason, stop_sequence: null },
    usage: { output_tokens: usage.output_tokens },
  });
  yield frame('message_stop');
}

function piecesOf(block: Block, stream: Stream): { empty: Block; deltas: object[] } {
  switch (block.type) {
    case 'text':
      return {
        empty: { ...block, text: '' },
        deltas: deltasOf(block.text, stream).map((text) => ({ type: 'text_delta', text })),
      };
    case 'thinking':
      return {
        empty: { ...block, thinking: '', signature: '' },
        deltas: deltasOf(block.thinking, stream).map((thinking) => ({ type: 'thinking_delta', thinking })),
      };
    case 'tool_use':
      return {
        empty: { ...block, input: {} },
        deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }],
      };
  }
}
