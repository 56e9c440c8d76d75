import { z } from 'zod';
import { entriesOf, flag, least, lenient, names, tokenCount, type Announced, type Server } from './server.ts';

/** What `supported_efforts: null`, which means any level, stands for. */
const ALL_EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh'];

const entry = z.object({
  id: z.string(),
  context_length: tokenCount,
  top_provider: lenient(z.object({ context_length: tokenCount })),
  architecture: lenient(z.object({ input_modalities: names })),
  supported_parameters: names,
  reasoning: lenient(
    z.object({
      supported_efforts: lenient(z.array(z.string()).nullable()),
      default_effort: lenient(z.string()),
      mandatory: flag,
    }),
  ),
});

export function parseOpenRouter(list: unknown): Announced[] {
  return entriesOf(list, 'data', entry).map(({ id, reasoning, supported_parameters, ...model }) => {
    const levels = reasoning?.supported_efforts === null ? ALL_EFFORTS : reasoning?.supported_efforts?.toReversed();
    return {
      id,
      tools: supported_parameters?.includes('tools'),
      vision: model.architecture?.input_modalities?.includes('image'),
      thinking: reasoning ? true : supported_parameters?.includes('reasoning'),
      efforts: levels?.filter((level) => level !== 'none' || !reasoning?.mandatory),
      defaultEffort: reasoning?.default_effort,
      window: least(model.context_length, model.top_provider?.context_length),
      maximumWindow: model.context_length,
    };
  });
}

export const openRouter: Server = {
  name: 'openrouter',
  async describe(list, connection) {
    // The list is public, so it says nothing of the key.
    await connection.optionalJson(`${connection.origin.url}/key`);
    return parseOpenRouter(list);
  },
  fields: ({ effort }) => ({ reasoning: effort && { effort } }),
};
