import { z } from 'zod';

/** An OpenAI-compatible server, as `providers.json` holds it. Never a key. */
export const providerSchema = z.object({
  name: z.string(),
  baseUrl: z.string(),
  model: z.string().optional(),
  /** The environment variable that holds the key. */
  keyVariable: z.string().optional(),
  capabilities: z
    .object({
      tools: z.boolean().optional(),
      vision: z.boolean().optional(),
      thinking: z.boolean().optional(),
      efforts: z.array(z.string()).optional(),
      window: z.int().positive().optional(),
    })
    .optional(),
  /** The user's limit on the context window, in tokens. */
  contextWindow: z.int().positive().optional(),
  /** llama.cpp's on and off switch. It is sent to no other server. */
  thinking: z.boolean().optional(),
});
export type Provider = z.infer<typeof providerSchema>;

export interface ProviderView extends Provider {
  hasStoredKey: boolean;
}

export interface FoundServer {
  /** A name for the provider, after the kind of server. */
  name: string;
  baseUrl: string;
  models: string[];
}
