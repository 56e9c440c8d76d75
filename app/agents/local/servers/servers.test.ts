import { describe, expect, test } from 'vitest';
import { parseGemini } from './gemini.ts';
import { parseLlamaCpp } from './llama-cpp.ts';
import { parseLmStudio } from './lm-studio.ts';
import { parseOllama } from './ollama.ts';
import { parseOpenRouter } from './openrouter.ts';
import { parsePlain } from './plain.ts';
import { parseVllm } from './vllm.ts';

describe('llama.cpp', () => {
  const entry = { id: 'tiny', meta: { n_ctx: 8192, n_ctx_train: 32_768 } };

  test('the active window is n_ctx, and the trained one is only the maximum', () => {
    const props = {
      default_generation_settings: { n_ctx: 8192 },
      modalities: { vision: false },
      chat_template: '{% if enable_thinking is false %}',
      chat_template_caps: { supports_tools: true, supports_tool_calls: true, supports_reasoning_effort: true },
    };
    expect(parseLlamaCpp(entry, props)).toEqual({
      id: 'tiny',
      tools: true,
      vision: false,
      thinking: true,
      window: 8192,
      maximumWindow: 32_768,
    });
  });

  test('effort levels are exactly those announced', () => {
    const props = { chat_template_caps: { reasoning_effort_levels: ['off', 'low', 'medium', 'xhigh'] } };
    expect(parseLlamaCpp(entry, props).efforts).toEqual(['off', 'low', 'medium', 'xhigh']);
  });

  test("a router's unloaded model has no window, and a zero is none", () => {
    const unloaded = {
      id: 'big',
      status: { value: 'unloaded' },
      architecture: { input_modalities: ['text', 'image'] },
    };
    expect(parseLlamaCpp(unloaded, undefined)).toEqual({ id: 'big', vision: true });
    expect(
      parseLlamaCpp(unloaded, { role: 'router', default_generation_settings: { n_ctx: 0 } }).window,
    ).toBeUndefined();
  });
});

describe('Ollama', () => {
  const show = {
    capabilities: ['completion', 'tools', 'thinking'],
    model_info: { 'general.architecture': 'llama', 'llama.context_length': 32_768 },
  };

  test("the architecture's maximum is never the window", () => {
    expect(parseOllama('tiny', show, { models: [] })).toEqual({
      id: 'tiny',
      tools: true,
      thinking: true,
      vision: false,
      maximumWindow: 32_768,
    });
  });

  test('the window is that of the loaded model, else a clamped num_ctx, or the maximum in the cloud', () => {
    const configured = { ...show, parameters: 'num_thread      1\nnum_ctx         65536' };
    const ps = { models: [{ name: 'tiny:latest', context_length: 4096 }] };
    expect(parseOllama('tiny', configured, ps).window).toBe(4096);
    expect(parseOllama('other', configured, ps).window).toBe(32_768);
    expect(parseOllama('other', { ...show, parameters: 'num_ctx 9000' }, ps).window).toBe(9000);
    expect(parseOllama('other', { ...show, remote_host: 'https://example.invalid' }, ps).window).toBe(32_768);
  });

  test('only levels that arrive unchanged are offered, and an embedding model is left out', () => {
    const thinking = { values: [false, true, 'low', 'high', 'xhigh'], default: 'low' };
    expect(parseOllama('m', { ...show, thinking }, undefined)).toMatchObject({
      efforts: ['none', 'low', 'high'],
      defaultEffort: 'low',
    });
    expect(parseOllama('m', { capabilities: ['embedding'] }, undefined)).toBeUndefined();
  });
});

test('LM Studio: loaded instances come first with their window, and no effort is offered', () => {
  const capabilities = { vision: true, trained_for_tool_use: true, reasoning: { allowed_options: ['off', 'low'] } };
  const models = [
    {
      key: 'idle',
      type: 'llm',
      max_context_length: 8192,
      loaded_instances: [],
      capabilities: { trained_for_tool_use: false },
    },
    { key: 'embed', type: 'embedding' },
    {
      key: 'busy',
      max_context_length: 131_072,
      loaded_instances: [{ id: 'busy:2', config: { context_length: 4096 } }],
      capabilities,
    },
  ];
  expect(parseLmStudio({ models })).toEqual([
    { id: 'busy:2', tools: true, vision: true, thinking: true, window: 4096, maximumWindow: 131_072 },
    { id: 'idle', maximumWindow: 8192 },
  ]);
  expect(parseLmStudio({ error: 'Unexpected endpoint' })).toEqual([]);
});

test("vLLM: max_model_len is the window, and an adapter has its parent's", () => {
  const data = [
    { id: 'base', max_model_len: 40_960, parent: null },
    { id: 'lora', max_model_len: null, parent: 'base' },
  ];
  expect(parseVllm({ data })).toEqual([
    { id: 'base', window: 40_960 },
    { id: 'lora', window: 40_960 },
  ]);
});

describe('OpenRouter', () => {
  test('the smaller window holds, and levels go lowest first', () => {
    const model = {
      id: 'a/b',
      context_length: 1_000_000,
      top_provider: { context_length: 200_000 },
      architecture: { input_modalities: ['text', 'image'] },
      supported_parameters: ['tools', 'reasoning'],
      reasoning: { supported_efforts: ['high', 'low', 'none'], default_effort: 'low', mandatory: true },
    };
    expect(parseOpenRouter({ data: [model] })).toEqual([
      {
        id: 'a/b',
        tools: true,
        vision: true,
        thinking: true,
        efforts: ['low', 'high'],
        defaultEffort: 'low',
        window: 200_000,
        maximumWindow: 1_000_000,
      },
    ]);
  });

  test('null levels mean any, and absent ones mean none', () => {
    const data = [
      { id: 'any', reasoning: { supported_efforts: null } },
      { id: 'none', supported_parameters: [], top_provider: { context_length: null } },
    ];
    const [any, none] = parseOpenRouter({ data });
    expect(any.efforts).toEqual(['none', 'minimal', 'low', 'medium', 'high', 'xhigh']);
    expect(none).toEqual({ id: 'none', tools: false, thinking: false });
  });
});

test('Gemini: ids lose their prefix, and nothing else is known', () => {
  expect(parseGemini({ data: [{ id: 'models/gemini-pro', owned_by: 'google' }] })).toEqual([{ id: 'gemini-pro' }]);
});

test('a plain server: nothing is guessed from a name, and a bad entry spoils no other', () => {
  expect(parsePlain({ data: [null, { id: 7 }, { id: 'vision-thinking-128k' }] })).toEqual([
    { id: 'vision-thinking-128k' },
  ]);
});
