import { z } from 'zod';
import { entriesOf, lenient, tokenCount, type Announced, type Server } from './server.ts';

const entry = z.object({ id: z.string(), max_model_len: tokenCount, parent: lenient(z.string()) });

/** `max_model_len` is the active window. A LoRA adapter lacks it, and runs in its parent's. */
export function parseVllm(list: unknown): Announced[] {
  const models = entriesOf(list, 'data', entry);
  return models.map(({ id, max_model_len, parent }) => ({
    id,
    window: max_model_len ?? models.find((model) => model.id === parent)?.max_model_len,
  }));
}

export const vllm: Server = { name: 'vllm', describe: parseVllm };
