import { z } from 'zod';
import type { Connection } from '../connection.ts';
import { entriesOf, flag, lenient, names, tokenCount, type Announced, type Server } from './server.ts';

const entry = z.object({
  key: z.string(),
  type: lenient(z.string()),
  max_context_length: tokenCount,
  loaded_instances: lenient(
    z.array(z.object({ id: z.string(), config: lenient(z.object({ context_length: tokenCount })) })),
  ),
  capabilities: lenient(
    z.object({ vision: flag, trained_for_tool_use: flag, reasoning: lenient(z.object({ allowed_options: names })) }),
  ),
});

/**
 * Parses `/api/v1/models`, loaded models first. Its effort levels are left out: LM Studio documents them for the
 * Responses API, not for Chat Completions.
 */
export function parseLmStudio(models: unknown): Announced[] {
  return entriesOf(models, 'models', entry)
    .filter(({ type }) => type !== 'embedding')
    .flatMap(({ key, loaded_instances, max_context_length, capabilities }): Announced[] => {
      const facts = {
        // A model that was not trained for tools still gets them, through LM Studio's own prompt.
        tools: capabilities?.trained_for_tool_use || undefined,
        vision: capabilities?.vision,
        thinking: capabilities?.reasoning?.allowed_options?.some((option) => option !== 'off'),
        maximumWindow: max_context_length,
      };
      if (!loaded_instances?.length) return [{ id: key, ...facts }];
      return loaded_instances.map(({ id, config }) => ({ id, ...facts, window: config?.context_length }));
    })
    .toSorted((one, other) => Number(!one.window) - Number(!other.window));
}

export async function lmStudioModels(connection: Connection): Promise<Announced[]> {
  return parseLmStudio(await connection.optionalJson(`${connection.root}/api/v1/models`));
}

export const lmStudio: Server = {
  name: 'lm-studio',
  describe: (_list, connection) => lmStudioModels(connection),
  activate: async (id, connection) => (await lmStudioModels(connection)).find((model) => model.id === id),
};
