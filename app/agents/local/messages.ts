import { readFile } from 'node:fs/promises';
import type { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import type { AssistantEntry, Entry, History, ToolCall, UserEntry } from './history.ts';

export type CallOptions = Parameters<OpenAICompatibleChatLanguageModel['doStream']>[0];
export type Message = CallOptions['prompt'][number];
type PartOf<Role> = Extract<Message, { role: Role; content: unknown[] }>['content'][number];

/** What the model that gets the history can take. It need not be the one that wrote it. */
export interface Reader {
  model: string;
  hasTools: boolean;
  hasVision: boolean;
}

const text = (value: string): { type: 'text'; text: string } => ({ type: 'text', text: value });

/** The history as a request. User and assistant alternate strictly, which Mistral's and Gemma's templates demand. */
export async function toMessages(system: string, history: History, reader: Reader): Promise<Message[]> {
  const messages: Message[] = [{ role: 'system', content: system }];
  for (const entry of alternating(history, reader)) {
    if (entry.role === 'assistant') {
      messages.push(...assistantMessages(entry, reader));
      continue;
    }
    if (messages.at(-1)?.role === 'tool')
      messages.push({ role: 'assistant', content: [text('[The turn ended here.]')] });
    const images = await Promise.all(entry.images.map((image) => imagePart(image, reader)));
    const content = reader.hasVision
      ? [text(entry.text), ...images]
      : [text(entry.text + UNSEEN_IMAGE.repeat(images.length))];
    messages.push({ role: 'user', content });
  }
  return messages;
}

const UNSEEN_IMAGE = '\n[An image that you cannot see was attached.]';

function alternating({ summary, entries }: History, { hasTools }: Reader): Entry[] {
  const merged: Entry[] = [];
  if (summary)
    merged.push({
      role: 'user',
      text: `Summary of the conversation and of the work done so far:\n${summary}`,
      images: [],
    });
  for (const original of entries) {
    const entry =
      original.role === 'assistant' && !hasTools ? { ...original, text: narrate(original), calls: [] } : original;
    const last = merged.at(-1);
    if (last?.role === 'user' && entry.role === 'user') {
      merged.splice(-1, 1, {
        ...entry,
        text: `${last.text}\n\n${entry.text}`,
        images: [...last.images, ...entry.images],
      });
    } else if (last?.role === 'assistant' && entry.role === 'assistant' && last.calls.length === 0) {
      merged.splice(-1, 1, { ...entry, text: `${last.text}\n\n${entry.text}` });
    } else {
      merged.push(entry);
    }
  }
  return merged;
}

/** A reply with its tool calls in words. */
export function narrate(entry: AssistantEntry): string {
  const calls = entry.calls.map(({ name, input, result }) => `[Tool ${name} ${JSON.stringify(input)}]\n${result}`);
  return [entry.text, ...calls].filter(Boolean).join('\n');
}

async function imagePart({ path, mediaType }: UserEntry['images'][number], reader: Reader): Promise<PartOf<'user'>> {
  const data = reader.hasVision ? await readFile(path, 'base64').catch(() => undefined) : undefined;
  return data ? { type: 'file', mediaType, data: { type: 'data', data } } : text(UNSEEN_IMAGE);
}

function assistantMessages(entry: AssistantEntry, { model }: Reader): Message[] {
  const idOf = ({ id, name }: ToolCall): { toolCallId: string; toolName: string } => ({
    toolCallId: id,
    toolName: name,
  });
  const calls = entry.calls.map((call): PartOf<'assistant'> => ({
    type: 'tool-call',
    ...idOf(call),
    input: call.input,
    providerOptions: { google: { thoughtSignature: call.signature } },
  }));
  const results = entry.calls.map((call): PartOf<'tool'> => ({
    type: 'tool-result',
    ...idOf(call),
    output: { type: 'text', value: call.result },
  }));
  // The SDK would send thinking as `reasoning_content` to every server, but copies these options into the message.
  // Signed thinking is valid only for the model that wrote it.
  const thinking = entry.model === model ? (entry.thinking as Record<string, string>) : {};
  const reply: Message = {
    role: 'assistant',
    content: [text(entry.text), ...calls],
    providerOptions: { openaiCompatible: thinking },
  };
  return results.length > 0 ? [reply, { role: 'tool', content: results }] : [reply];
}
