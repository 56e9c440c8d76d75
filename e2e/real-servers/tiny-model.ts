/**
 * A GGUF model of about 260 KB that always does the same: it thinks, calls `read` on README.md and, given the result,
 * answers. Its one layer is all zeros, so the next token depends only on the last, and the output matrix is a table.
 * Every other text is one token a byte.
 */

export const THOUGHT = 'I will look.';
export const ANSWER = 'Leído, gracias.';
export const TRAINED_WINDOW = 32_768;

const WIDTH = 64;
const ALIGNMENT = 32;
const [UNKNOWN, START, END] = ['<unk>', '<|im_start|>', '<|im_end|>'];
/** How both templates end the prompt when it is time to answer. */
const THINKING_OVER = '</think>\n\n';

/** Each token leads to the next. `UNKNOWN` stands for any token that is in no chain. */
const CHAINS = [
  [
    UNKNOWN,
    '<think>',
    THOUGHT,
    '</think>',
    '<tool_call>',
    '\n{"name": "read", ',
    '"arguments": {"path": ',
    '"README.md"',
    '}}\n',
    '</tool_call>',
    END,
  ],
  [THINKING_OVER, ANSWER, END],
];

const JINJA_TEMPLATE = [
  `{% if tools %}${START}system\n{% for tool in tools %}{{ tool | tojson }}{% endfor %}${END}{% endif %}`,
  `{% if reasoning_effort is defined %}${START}system\nEffort: {{ reasoning_effort }}${END}{% endif %}`,
  `{% for message in messages %}${START}{{ message.role + '\\n' }}`,
  `{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}`,
  `{{ message.content or '' }}{% for call in message.tool_calls or [] %}<tool_call>\n`,
  `{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}\n</tool_call>`,
  `{% endfor %}${END}{{ '\\n' }}{% endfor %}`,
  `{% if add_generation_prompt %}${START}assistant{{ '\\n' }}`,
  `{% if messages[-1].role == 'tool' or enable_thinking is false %}<think>\n\n</think>{{ '\\n\\n' }}{% endif %}{% endif %}`,
].join('');

/** The same in Go's syntax. Ollama finds tools and thinking by reading it. */
export const OLLAMA_TEMPLATE = [
  `{{ if .Tools }}${START}system\n{{ range .Tools }}{{ . }}{{ end }}${END}\n{{ end }}`,
  `{{ $role := "" }}{{ range .Messages }}{{ $role = .Role }}${START}{{ .Role }}\n`,
  `{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}`,
  `{{ if .ToolCalls }}<tool_call>\n{{ range .ToolCalls }}`,
  `{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}\n{{ end }}</tool_call>{{ end }}`,
  `${END}\n{{ end }}${START}assistant\n{{ if eq $role "tool" }}<think>${THINKING_OVER}{{ end }}`,
].join('');

const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TOKEN_TYPE = { unknown: 2, control: 3, userDefined: 4, byte: 6 };
const F32_TENSOR = 0;

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const float32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const string = (value: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const typed = (type: keyof typeof VALUE_TYPE, ...parts: Buffer[]): Buffer =>
  Buffer.concat([uint32(VALUE_TYPE[type]), ...parts]);
const array = (type: keyof typeof VALUE_TYPE, items: Buffer[]): Buffer =>
  typed('array', typed(type, uint64(items.length), ...items));

interface Token {
  text: string;
  type: number;
}

interface Tensor {
  name: string;
  shape: number[];
  values: Float32Array;
}

export function tinyModel(): Buffer {
  const words = CHAINS.flat().filter((word) => word !== UNKNOWN && word !== END);
  const tokens: Token[] = [
    { text: UNKNOWN, type: TOKEN_TYPE.unknown },
    ...[START, END].map((text) => ({ text, type: TOKEN_TYPE.control })),
    ...Array.from({ length: 256 }, (_, byte) => ({
      text: `<0x${Buffer.of(byte).toString('hex').toUpperCase()}>`,
      type: TOKEN_TYPE.byte,
    })),
    ...words.map((text) => ({ text, type: TOKEN_TYPE.userDefined })),
  ];
  return gguf(metadataOf(tokens), tensorsOf(tokens, words));
}

function metadataOf(tokens: Token[]): Record<string, Buffer> {
  const count = (value: number): Buffer => typed('uint32', uint32(value));
  const no = typed('bool', Buffer.of(0));
  return {
    'general.architecture': typed('string', string('llama')),
    'general.name': typed('string', string('tiny')),
    'llama.context_length': count(TRAINED_WINDOW),
    'llama.embedding_length': count(WIDTH),
    'llama.feed_forward_length': count(WIDTH),
    'llama.block_count': count(1),
    'llama.attention.head_count': count(1),
    'llama.attention.layer_norm_rms_epsilon': typed('float32', float32(1e-5)),
    'tokenizer.chat_template': typed('string', string(JINJA_TEMPLATE)),
    'tokenizer.ggml.model': typed('string', string('llama')),
    'tokenizer.ggml.tokens': array(
      'string',
      tokens.map(({ text }) => string(text)),
    ),
    'tokenizer.ggml.token_type': array(
      'int32',
      tokens.map(({ type }) => uint32(type)),
    ),
    'tokenizer.ggml.scores': array(
      'float32',
      tokens.map(() => float32(0)),
    ),
    'tokenizer.ggml.unknown_token_id': count(0),
    'tokenizer.ggml.bos_token_id': count(1),
    'tokenizer.ggml.eos_token_id': count(2),
    'tokenizer.ggml.add_bos_token': no,
    'tokenizer.ggml.add_space_prefix': no,
  };
}

function tensorsOf(tokens: Token[], words: string[]): Tensor[] {
  // Each word has a dimension of its own. All other tokens share the first.
  const dimensionOf = (text: string): number => words.indexOf(text) + 1;
  const embedding = new Float32Array(tokens.length * WIDTH);
  const output = new Float32Array(tokens.length * WIDTH);
  for (const [row, { text }] of tokens.entries()) {
    embedding[row * WIDTH + dimensionOf(text)] = 1;
    for (const chain of CHAINS) {
      const previous = chain[chain.indexOf(text) - 1];
      if (previous !== undefined) output[row * WIDTH + dimensionOf(previous)] = 10;
    }
  }
  const norms = ['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'];
  const zeroed = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return [
    { name: 'token_embd', shape: [WIDTH, tokens.length], values: embedding },
    { name: 'output', shape: [WIDTH, tokens.length], values: output },
    ...norms.map((name) => ({ name, shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) })),
    ...zeroed.map((name) => ({
      name: `blk.0.${name}`,
      shape: [WIDTH, WIDTH],
      values: new Float32Array(WIDTH * WIDTH),
    })),
  ];
}

/** Version 3 of the format. Every tensor's size is a multiple of the alignment, so only the header is padded. */
function gguf(metadata: Record<string, Buffer>, tensors: Tensor[]): Buffer {
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) parts.push(string(key), value);
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    parts.push(
      string(`${name}.weight`),
      uint32(shape.length),
      ...shape.map(uint64),
      uint32(F32_TENSOR),
      uint64(offset),
    );
    offset += values.byteLength;
  }
  const header = Buffer.concat(parts);
  const padded = Buffer.concat([header], Math.ceil(header.length / ALIGNMENT) * ALIGNMENT);
  return Buffer.concat([padded, ...tensors.map(({ values }) => Buffer.from(values.buffer))]);
}
