import type { Move, RawReply, Refusal, Stream } from './script.ts';
import { deltasOf, type Dialect, type Frame, type HttpCall } from './server.ts';

export interface ScriptedModel {
  id: string;
  window?: number;
  efforts?: string[];
  tools?: boolean;
  vision?: boolean;
}

export interface ChatCompletionsOptions {
  /** Which server to look like. The default is llama.cpp in router mode. `plain` and `gemini` announce only ids. */
  shape?: 'llama.cpp' | 'ollama' | 'openrouter' | 'gemini' | 'plain';
  models?: ScriptedModel[];
  /** Every call without this key gets a 401. */
  key?: string;
}

const LOCAL_MODELS: ScriptedModel[] = [
  { id: 'local-large', window: 128_000, efforts: ['low', 'medium', 'high'], vision: true },
  { id: 'local-small', window: 32_000, efforts: ['low', 'high'], vision: true },
];

export interface ChatMessage {
  role: string;
  content: string | null | { type: string; text?: string }[];
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

interface ChatBody {
  model: string;
  messages: ChatMessage[];
  reasoning_effort?: string;
  reasoning?: { effort?: string };
}

const REFUSALS: Record<Refusal, [status: number, type: string, message: string]> = {
  'model-refused': [404, 'model_not_found', 'The model does not exist or you do not have access to it.'],
  'usage-limit': [429, 'insufficient_quota', 'You exceeded your current quota.'],
  'signed-out': [401, 'authentication_error', 'Invalid API Key'],
  outage: [500, 'server_error', 'The server had an error.'],
  'context-overflow': [400, 'exceed_context_size_error', 'request exceeds the available context size'],
};

/** OpenAI's Chat Completions, with the routes by which each kind of server describes its models. */
export function chatCompletions({
  shape = 'llama.cpp',
  models = LOCAL_MODELS,
  key,
}: ChatCompletionsOptions = {}): Dialect {
  const authorized = (call: HttpCall): boolean => !key || call.headers.authorization === `Bearer ${key}`;
  const loaded = new Set<string>();
  let callCount = 0;

  function* deltasOfMove(move: Move, index: number, stream: Stream): Generator<object> {
    if ('say' in move) {
      for (const content of deltasOf(move.say, stream)) yield { content };
    } else if ('think' in move) {
      for (const text of deltasOf(move.think, stream)) {
        if (shape === 'openrouter')
          yield { reasoning: text, reasoning_details: [{ type: 'reasoning.text', index: 0, text }] };
        else yield shape === 'ollama' ? { reasoning: text } : { reasoning_content: text };
      }
    } else {
      const [name, input] = toolCallOf(move);
      const id = `call_${++callCount}`;
      const json = JSON.stringify(input);
      if (shape === 'gemini') {
        const extra_content = { google: { thought_signature: `signature-of-${id}` } };
        yield { tool_calls: [{ id, type: 'function', function: { name, arguments: json }, extra_content }] };
      } else {
        yield { tool_calls: [{ index, id, type: 'function', function: { name, arguments: json.slice(0, 1) } }] };
        yield { tool_calls: [{ index, function: { arguments: json.slice(1) } }] };
      }
    }
  }

  function describe({ path, query, body }: HttpCall): unknown {
    if (/^(\/v1|\/v1beta\/openai)\/models$/.test(path)) return { data: models.map((model) => listEntry(model, shape)) };
    const id = query.get('model') ?? (body as { model?: string }).model;
    const model = models.find((candidate) => candidate.id === id);
    if (shape === 'llama.cpp' && path === '/props' && model) return llamaCppProps(model);
    if (shape !== 'ollama') return undefined;
    if (path === '/api/ps') {
      return { models: models.filter((m) => loaded.has(m.id)).map((m) => ({ name: m.id, context_length: m.window })) };
    }
    if (path === '/api/generate' && model) {
      loaded.add(model.id);
      return { done: true, done_reason: 'load' };
    }
    return path === '/api/show' && model ? ollamaShow(model) : undefined;
  }

  return {
    parse(call) {
      if (!call.path.endsWith('/chat/completions') || !authorized(call)) return undefined;
      const { model, messages, reasoning_effort, reasoning } = call.body as ChatBody;
      const latest = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
      const parts = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
      return {
        kind: messages[0] && textOf(messages[0]).startsWith('Summarise') ? 'compaction' : 'turn',
        model,
        effort: reasoning_effort ?? reasoning?.effort,
        text: messages.map(textOf).join('\n'),
        latest: latest.map(textOf).join('\n'),
        toolResults: latest.filter(({ role }) => role === 'tool').map(textOf),
        imageCount: parts.filter(({ type }) => type === 'image_url').length,
      };
    },

    *render(stream, request): Generator<Frame> {
      const chunk = (fields: object): string =>
        `data: ${JSON.stringify({ id: 'chatcmpl-1', model: stream.model ?? request.model, ...fields })}\n\n`;
      const choice = (delta: object, finish_reason: string | null = null): string =>
        chunk({ choices: [{ index: 0, delta, finish_reason }] });
      yield { data: choice({ role: 'assistant', content: null }) };
      let calls = 0;
      for (const [position, move] of stream.moves.entries()) {
        const last = position === stream.moves.length - 1;
        for (const delta of deltasOfMove(move, calls, stream)) yield { data: choice(delta), delta: { last } };
        if (!('say' in move || 'think' in move)) calls++;
      }
      yield { data: choice({}, calls > 0 ? 'tool_calls' : 'stop') };
      const {
        input,
        output,
        cacheRead = 0,
      } = stream.usage ?? { input: Math.ceil(request.text.length / 4), output: 10 };
      const usage = {
        prompt_tokens: input + cacheRead,
        completion_tokens: output,
        prompt_tokens_details: { cached_tokens: cacheRead },
      };
      yield { data: `${chunk({ choices: [], usage })}data: [DONE]\n\n` };
    },

    refuse,

    serve(call) {
      if (!authorized(call)) return refuse('signed-out');
      const body = describe(call);
      return body === undefined ? undefined : { status: 200, body };
    },
  };
}

function refuse(refusal: Refusal): RawReply {
  const [status, type, message] = REFUSALS[refusal];
  return { status, body: { error: { code: status, type, message } } };
}

function textOf({ content, tool_calls = [] }: ChatMessage): string {
  const texts = Array.isArray(content) ? content.map(({ text }) => text) : [content];
  const inputs = tool_calls.flatMap((call) => Object.values(JSON.parse(call.function.arguments) as object));
  return [...texts, ...inputs].filter((text) => typeof text === 'string').join('\n');
}

function toolCallOf(move: Exclude<Move, { say: string } | { think: string }>): [name: string, input: unknown] {
  if ('write' in move) return ['write', { path: move.write, content: move.content }];
  if ('edit' in move) return ['edit', { path: move.edit, old: move.from, new: move.to }];
  if ('read' in move) return ['read', { path: move.read }];
  if ('run' in move) return ['run', { command: move.run }];
  if ('ask' in move) return ['ask', { questions: move.ask }];
  if ('handoff' in move) return ['handoff', move.handoff];
  return [move.tool, move.input];
}

function listEntry({ id, window, efforts = [], tools = true, vision }: ScriptedModel, shape: string): object {
  const architecture = { input_modalities: vision ? ['text', 'image'] : ['text'] };
  if (shape === 'llama.cpp') {
    const meta = { n_ctx: window, n_ctx_train: 262_144 };
    return { id, owned_by: 'llamacpp', status: { value: 'loaded' }, architecture, meta };
  }
  if (shape !== 'openrouter') return { id, owned_by: shape === 'gemini' ? 'google' : 'library' };
  const reasoning = { supported_efforts: efforts.toReversed() };
  return {
    id,
    context_length: window,
    top_provider: {},
    architecture,
    reasoning,
    supported_parameters: tools ? ['tools'] : [],
  };
}

function llamaCppProps({ window, efforts, tools = true, vision = false }: ScriptedModel): object {
  return {
    default_generation_settings: { n_ctx: window },
    modalities: { vision },
    chat_template: efforts ? '{% if enable_thinking %}<think>{% endif %}' : '',
    chat_template_caps: { supports_tools: tools, supports_tool_calls: tools, reasoning_effort_levels: efforts },
  };
}

function ollamaShow({ efforts, tools = true, vision }: ScriptedModel): object {
  return {
    capabilities: ['completion', tools && 'tools', vision && 'vision', efforts && 'thinking'].filter(Boolean),
    model_info: { 'general.architecture': 'llama', 'llama.context_length': 262_144 },
    thinking: efforts && { values: efforts },
  };
}
