import { randomUUID } from 'node:crypto';
import type { ModelRequest, Move, RawReply, Refusal, Stream } from './script.ts';
import { deltasOf, type Dialect, type Frame } from './server.ts';

interface InputItem {
  type?: string;
  role?: string;
  output?: unknown;
  reasoning?: { effort?: string };
}

interface RequestBody {
  model: string;
  instructions?: string;
  input: InputItem[];
  reasoning?: { effort?: string };
}

/** OpenAI's Responses API, as Codex speaks it. */
export const responsesDialect: Dialect = {
  parse({ method, path, body }) {
    if (method !== 'POST' || !path.endsWith('/responses')) return undefined;
    const { model, instructions, input, reasoning } = body as RequestBody;
    const latest = input.slice(input.findLastIndex(isFromModel) + 1);
    return {
      kind: input.at(-1)?.type === 'compaction_trigger' ? 'compaction' : 'turn',
      model,
      // On newer models a change of effort leaves `reasoning` stale and is appended to the input.
      effort: (input.findLast((item) => item.type === 'configuration_update')?.reasoning ?? reasoning)?.effort,
      text: textOf([instructions, input]),
      latest: textOf(latest),
      toolResults: latest.filter((item) => item.type?.endsWith('_call_output')).map((item) => textOf(item.output)),
      imageCount: JSON.stringify(input).split('"type":"input_image"').length - 1,
    };
  },
  render,
  refuse: (refusal, request) => refusals(request.model)[refusal],
};

function isFromModel({ type, role }: InputItem): boolean {
  return role === 'assistant' || type === 'reasoning' || type === 'function_call' || type === 'custom_tool_call';
}

const TEXT_FIELDS = ['content', 'summary', 'text', 'output', 'arguments', 'input'];

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null) return '';
  const parts: unknown[] = Array.isArray(value) ? value : TEXT_FIELDS.map((field) => Reflect.get(value, field));
  return parts.map(textOf).filter(Boolean).join('\n');
}

function* render(stream: Stream, request: ModelRequest): Iterable<Frame> {
  const response = { id: newId('resp'), headers: { 'openai-model': stream.model ?? request.model } };
  yield frame('response.created', { response });
  if (request.kind === 'compaction') {
    yield frame('response.output_item.done', { item: { type: 'compaction', encrypted_content: 'opaque' } });
  } else {
    for (const [index, move] of stream.moves.entries())
      yield* framesOf(move, stream, index === stream.moves.length - 1);
  }
  const { input, output, cacheRead = 0 } = stream.usage ?? { input: 100, output: 10 };
  // This API counts cached tokens as part of the input.
  const usage = {
    input_tokens: input + cacheRead,
    input_tokens_details: { cached_tokens: cacheRead },
    output_tokens: output,
    total_tokens: input + cacheRead + output,
  };
  yield frame('response.completed', { response: { ...response, usage } });
}

function* framesOf(move: Move, stream: Stream, last: boolean): Iterable<Frame> {
  if ('say' in move) {
    const item = { type: 'message', role: 'assistant', id: newId('msg'), content: [] };
    yield frame('response.output_item.added', { item });
    for (const delta of deltasOf(move.say, stream)) {
      yield frame('response.output_text.delta', { item_id: item.id, delta }, { last });
    }
    yield frame('response.output_item.done', { item: { ...item, content: [{ type: 'output_text', text: move.say }] } });
  } else if ('think' in move) {
    const item = { type: 'reasoning', id: newId('rs'), summary: [], encrypted_content: 'opaque' };
    const part = { item_id: item.id, summary_index: 0 };
    yield frame('response.output_item.added', { item });
    yield frame('response.reasoning_summary_part.added', part);
    for (const delta of deltasOf(move.think, stream)) {
      yield frame('response.reasoning_summary_text.delta', { ...part, delta }, { last });
    }
    const summary = [{ type: 'summary_text', text: move.think }];
    yield frame('response.output_item.done', { item: { ...item, summary } });
  } else {
    yield frame('response.output_item.done', { item: { ...toolCall(move), call_id: newId('call') } }, { last });
  }
}

function toolCall(move: Exclude<Move, { say: string } | { think: string }>): object {
  if ('write' in move) return patch(`*** Add File: ${move.write}`, ...marked('+', move.content));
  if ('edit' in move) {
    return patch(`*** Update File: ${move.edit}`, '@@', ...marked('-', move.from), ...marked('+', move.to));
  }
  if ('read' in move) return call('exec_command', { cmd: `cat '${move.read.replaceAll("'", "'\\''")}'` });
  if ('run' in move) {
    const escalation = { sandbox_permissions: 'require_escalated', justification: 'The command writes files.' };
    return call('exec_command', { cmd: move.run, ...(move.writes && escalation) });
  }
  if ('ask' in move) {
    const questions = move.ask.map(({ header = 'Question', text, options }, index) => ({
      id: `q${index}`,
      header,
      question: text,
      options: options.map(({ label, description = '' }) => ({ label, description })),
    }));
    return call('request_user_input', { questions });
  }
  return 'handoff' in move ? call('handoff', move.handoff) : call(move.tool, move.input);
}

/** A text input makes a free-form call, and `namespace.tool` a call within a namespace. */
function call(tool: string, input: unknown): object {
  const [name, namespace] = tool.split('.').reverse();
  if (typeof input === 'string') return { type: 'custom_tool_call', name, input };
  return { type: 'function_call', name, namespace, arguments: JSON.stringify(input) };
}

function patch(...lines: string[]): object {
  return call('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n'));
}

function marked(mark: string, text: string): string[] {
  const lines = text.replace(/\n$/, '').split('\n');
  return lines.map((line) => mark + line);
}

function refusals(model: string): Record<Refusal, RawReply> {
  const resetsAt = Math.floor(Date.now() / 1000) + 3600;
  const error = (status: number, fields: object): RawReply => ({ status, body: { error: fields } });
  return {
    'model-refused': {
      status: 400,
      body: { detail: `The '${model}' model is not supported when using Codex with a ChatGPT account.` },
    },
    'usage-limit': {
      ...error(429, { type: 'usage_limit_reached', plan_type: 'plus', resets_at: resetsAt }),
      headers: {
        'x-codex-primary-used-percent': '100',
        'x-codex-primary-window-minutes': '300',
        'x-codex-primary-reset-at': String(resetsAt),
      },
    },
    'signed-out': error(401, { code: 'invalid_api_key', message: 'Incorrect API key provided.' }),
    outage: error(500, { type: 'server_error', message: 'The server had an error.' }),
    'context-overflow': error(400, {
      code: 'context_length_exceeded',
      message: 'Your input exceeds the context window of this model.',
    }),
  };
}

function frame(type: string, fields: object, delta?: Frame['delta']): Frame {
  return { data: `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`, delta };
}

function newId(prefix: string): string {
  return `${prefix}_${randomUUID()}`;
}
