import { z } from 'zod';
import type { Connection } from '../connection.ts';
import { entriesOf, flag, lenient, names, tokenCount, type Announced, type Server } from './server.ts';

const listEntry = z.object({
  id: z.string(),
  meta: lenient(z.object({ n_ctx: tokenCount, n_ctx_train: tokenCount })),
  /** Only in router mode. */
  status: lenient(z.object({ value: z.string() })),
  architecture: lenient(z.object({ input_modalities: names })),
});
type ListEntry = z.infer<typeof listEntry>;

const propsBody = lenient(
  z.object({
    default_generation_settings: lenient(z.object({ n_ctx: tokenCount })),
    modalities: lenient(z.object({ vision: flag })),
    chat_template: lenient(z.string()),
    chat_template_caps: lenient(
      z.object({ supports_tools: flag, supports_tool_calls: flag, reasoning_effort_levels: names }),
    ),
  }),
);

/** Parses one entry of `/v1/models` with its `/props`, which a router lacks for a model that is not loaded. */
export function parseLlamaCpp(entry: unknown, props: unknown): Announced {
  const { id, meta, architecture } = listEntry.parse(entry);
  const {
    default_generation_settings,
    modalities,
    chat_template,
    chat_template_caps: caps,
  } = propsBody.parse(props) ?? {};
  const efforts = caps?.reasoning_effort_levels;
  return {
    id,
    tools: caps?.supports_tool_calls ?? caps?.supports_tools,
    vision: modalities?.vision ?? architecture?.input_modalities?.includes('image'),
    // No capability announces thinking, but a template that reads the switch has it.
    thinking: efforts?.length || chat_template?.includes('enable_thinking') ? true : undefined,
    efforts,
    // Already divided among the server's slots.
    window: default_generation_settings?.n_ctx ?? meta?.n_ctx,
    maximumWindow: meta?.n_ctx_train,
  };
}

const isUnloaded = ({ status }: ListEntry): boolean => status !== undefined && status.value !== 'loaded';

/** A router loads the model that `/props` is asked about, unless told not to. */
async function describeModel(entry: ListEntry, connection: Connection, autoload: boolean): Promise<Announced> {
  const query = entry.status ? `?model=${encodeURIComponent(entry.id)}${autoload ? '' : '&autoload=false'}` : '';
  return parseLlamaCpp(entry, await connection.optionalJson(`${connection.root}/props${query}`));
}

export const llamaCpp: Server = {
  name: 'llama-cpp',
  hasThinkingSwitch: true,

  describe(list, connection) {
    const entries = entriesOf(list, 'data', listEntry).toSorted(
      (a, b) => Number(isUnloaded(a)) - Number(isUnloaded(b)),
    );
    return Promise.all(entries.map((entry) => describeModel(entry, connection, false)));
  },

  async activate(id, connection, onLoading) {
    const entries = entriesOf(await connection.json(`${connection.origin.url}/models`), 'data', listEntry);
    // A server with one model answers with it, whatever it is asked for.
    const entry = entries.find((candidate) => candidate.id === id || !candidate.status);
    if (entry && isUnloaded(entry)) onLoading();
    return entry && describeModel(entry, connection, true);
  },

  // Builds before August 2026 ignore the top-level level, and hand the template only its own arguments.
  fields: ({ effort, thinking }) => ({
    reasoning_effort: effort,
    chat_template_kwargs:
      effort === undefined && thinking === undefined
        ? undefined
        : { reasoning_effort: effort, enable_thinking: thinking },
    // A long prompt on a CPU would otherwise be minutes of silence, which looks like a dead connection.
    return_progress: true,
  }),
};
