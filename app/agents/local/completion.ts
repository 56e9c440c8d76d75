import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import { z } from 'zod';
import type { TokenUsage } from '#shared/agents.ts';
import { FailureError } from '../failure-error.ts';
import type { Connection } from './connection.ts';
import { connectionFailure, fail, parseJson } from './failure.ts';
import type { AssistantEntry, ToolCall } from './history.ts';
import type { CallOptions, Message } from './messages.ts';
import { lenient } from './servers/server.ts';
import type { Tool } from './tools/tool.ts';

export interface CompletionRequest {
  model: string;
  messages: Message[];
  tools: Tool[];
  /** Added to the request's body as they are. */
  fields: Record<string, unknown>;
  onDelta?: (type: 'text' | 'thinking', delta: string) => void;
  onModel?: (id: string) => void;
}

export interface Completion {
  /** Holds only whole tool calls. */
  entry: AssistantEntry;
  usage?: TokenUsage;
  hitOutputLimit: boolean;
  leftHalfACall: boolean;
}

/** What a call says until it has run. It stays if Relevo is stopped or killed first. */
const NO_RESULT = '[The turn was interrupted. This call may not have run, or only in part.]';

const object = z.record(z.string(), z.unknown());
const thinkingDelta = z.object({ reasoning_content: lenient(z.string()), reasoning_details: lenient(z.array(object)) });
const rawChunk = z.object({
  choices: lenient(z.array(z.object({ delta: lenient(thinkingDelta) }))),
  usage: lenient(z.object({ cost: lenient(z.number()) })),
});
const streamError = z.object({ code: z.int().min(400).max(599) });

/** One request to the model. A stream without a finish reason is a failure, whatever it brought. */
export async function complete(connection: Connection, request: CompletionRequest): Promise<Completion> {
  const entry: AssistantEntry = { role: 'assistant', model: request.model, text: '', thinking: {}, calls: [] };
  const completion: Completion = { entry, hitOutputLimit: false, leftHalfACall: false };
  const cut = { code: 'serverStreamCut', provider: connection.origin.provider } as const;
  let chunk: z.infer<typeof rawChunk> | undefined;
  let cost: number | undefined;
  try {
    const { stream } = await modelOn(connection, request).doStream(callOptions(request));
    for await (const part of stream) {
      connection.signal.throwIfAborted();
      if (part.type === 'raw') {
        chunk = rawChunk.safeParse(part.rawValue).data;
        cost = chunk?.usage?.cost ?? cost;
        for (const detail of chunk?.choices?.[0]?.delta?.reasoning_details ?? []) addDetail(entry, detail);
      } else if (part.type === 'text-delta' && part.delta) {
        entry.text += part.delta;
        request.onDelta?.('text', part.delta);
      } else if (part.type === 'reasoning-delta') {
        const field = chunk?.choices?.[0]?.delta?.reasoning_content ? 'reasoning_content' : 'reasoning';
        entry.thinking[field] = (entry.thinking[field] ?? '') + part.delta;
        request.onDelta?.('thinking', part.delta);
      } else if (part.type === 'response-metadata' && part.modelId) {
        request.onModel?.(part.modelId);
      } else if (part.type === 'tool-call') {
        const input = object.safeParse(parseJson(part.input || '{}')).data as ToolCall['input'] | undefined;
        const signature = z.string().safeParse(part.providerMetadata?.provider?.thoughtSignature).data;
        if (input) entry.calls.push({ id: part.toolCallId, name: part.toolName, input, signature, result: NO_RESULT });
        else completion.leftHalfACall = true;
      } else if (part.type === 'error') {
        if (part.error instanceof Error) throw fail('outage', cut, 'The stream ended early, or could not be read.');
        throw connection.refusal(streamError.safeParse(part.error).data?.code ?? 500, JSON.stringify(part.error));
      } else if (part.type === 'finish') {
        if (part.finishReason.raw === 'error') throw fail('outage', cut);
        completion.hitOutputLimit = part.finishReason.unified === 'length';
        const { total, noCache = 0, cacheRead = 0, cacheWrite = 0 } = part.usage.inputTokens;
        const output = part.usage.outputTokens.total ?? 0;
        if (total)
          completion.usage = { input: noCache, output, cacheRead, cacheWrite, ...(cost === undefined ? {} : { cost }) };
      }
    }
  } catch (error) {
    throw error instanceof FailureError ? error : connectionFailure(connection.origin, error, cut);
  }
  return completion;
}

function modelOn(connection: Connection, { model, fields }: CompletionRequest): OpenAICompatibleChatLanguageModel {
  const url = `${connection.origin.url}/chat/completions`;
  return new OpenAICompatibleChatLanguageModel(model, {
    provider: 'provider',
    url: () => url,
    includeUsage: true,
    transformRequestBody: (body) => ({ ...body, ...fields }),
    // The key and the meaning of each refusal stay with the connection.
    fetch: (_url, init) => connection.send(url, init?.body as string),
  });
}

function callOptions({ messages, tools }: CompletionRequest): CallOptions {
  return {
    prompt: messages,
    tools: tools.map(({ name, description, inputSchema }) => ({ type: 'function', name, description, inputSchema })),
    includeRawChunks: true,
  };
}

/** OpenRouter streams each block of thinking in pieces, with its signature last, and wants it back whole. */
function addDetail({ thinking }: AssistantEntry, piece: Record<string, unknown>): void {
  const details = (thinking.reasoning_details ??= []);
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  if (!last || last.type !== piece.type || last.index !== piece.index || piece.type === 'reasoning.encrypted') {
    details.push(piece);
    return;
  }
  const joined = [last[field], piece[field]].filter((part) => typeof part === 'string').join('');
  Object.assign(last, Object.fromEntries(Object.entries(piece).filter(([, value]) => value)), { [field]: joined });
}
