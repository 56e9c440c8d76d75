import { z } from 'zod';
import type { Connection } from '../connection.ts';
import { parsePlain } from './plain.ts';
import { entriesOf, least, lenient, names, sameModel, tokenCount, type Announced, type Server } from './server.ts';

/** Under this, the prompt, the tools and one or two files fill the window. */
const SMALL_WINDOW = 16_000;

const level = z.union([z.string(), z.boolean()]);
const showBody = lenient(
  z.object({
    capabilities: names,
    parameters: lenient(z.string()),
    model_info: lenient(z.record(z.string(), z.unknown())),
    thinking: lenient(z.object({ values: z.array(level), default: lenient(level) })),
    remote_host: lenient(z.string()),
  }),
);
const runningModel = z.object({ name: z.string(), context_length: tokenCount });

const running = (id: string, ps: unknown): z.infer<typeof runningModel> | undefined =>
  entriesOf(ps, 'models', runningModel).find(({ name }) => sameModel(name, id));

/** Parses `/api/show` and `/api/ps`. Undefined for a model that cannot chat. */
export function parseOllama(id: string, show: unknown, ps: unknown): Announced | undefined {
  const { capabilities, parameters, model_info: info, thinking, remote_host } = showBody.parse(show) ?? {};
  if (capabilities && !capabilities.includes('completion')) return undefined;
  const maximumWindow = tokenCount.parse(info?.[`${String(info['general.architecture'])}.context_length`]);
  const numCtx = tokenCount.parse(Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? '')?.[1]));
  const windowOnceLoaded = remote_host ? maximumWindow : numCtx && least(numCtx, maximumWindow);
  return {
    id,
    tools: capabilities?.includes('tools'),
    vision: capabilities?.includes('vision'),
    thinking: capabilities?.includes('thinking'),
    // `/v1` has no word for a plain "on", and turns `xhigh` into `max`.
    efforts: thinking?.values.flatMap((value) => (value === true || value === 'xhigh' ? [] : [value || 'none'])),
    defaultEffort: typeof thinking?.default === 'string' ? thinking.default : undefined,
    window: running(id, ps)?.context_length ?? windowOnceLoaded,
    maximumWindow,
  };
}

const ps = (connection: Connection): Promise<unknown> => connection.optionalJson(`${connection.root}/api/ps`);
const show = (model: string, connection: Connection): Promise<unknown> =>
  connection.optionalJson(`${connection.root}/api/show`, { model });

export async function isOllama(connection: Connection): Promise<boolean> {
  return z.object({ models: z.array(z.unknown()) }).safeParse(await ps(connection)).success;
}

export const ollama: Server = {
  name: 'ollama',

  async describe(list, connection) {
    const loaded = await ps(connection);
    const models = await Promise.all(
      parsePlain(list).map(async ({ id }) => parseOllama(id, await show(id, connection), loaded)),
    );
    return models.filter((model) => model !== undefined);
  },

  // Ollama drops what does not fit without a word, and tells the active window only of a loaded model.
  async activate(id, connection, onLoading) {
    const [details, before] = await Promise.all([show(id, connection), ps(connection)]);
    if (showBody.parse(details)?.remote_host) return parseOllama(id, details, before);
    if (!running(id, before)) onLoading();
    // Also when it is loaded: another program may have asked for a window that our request would not get.
    await connection.json(`${connection.root}/api/generate`, { model: id, stream: false });
    return parseOllama(id, details, await ps(connection));
  },

  warn(model, tokens) {
    if (tokens === undefined) return { code: 'ollamaWindowUnknown', model };
    return tokens < SMALL_WINDOW ? { code: 'ollamaWindowSmall', model, tokens } : undefined;
  },
};
