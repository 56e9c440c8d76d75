import { z } from 'zod';
import { FailureError } from '../failure-error.ts';
import type { Connection } from './connection.ts';
import { fail } from './failure.ts';
import { gemini } from './servers/gemini.ts';
import { llamaCpp } from './servers/llama-cpp.ts';
import { lmStudio, lmStudioModels } from './servers/lm-studio.ts';
import { isOllama, ollama } from './servers/ollama.ts';
import { openRouter } from './servers/openrouter.ts';
import { plain } from './servers/plain.ts';
import type { Announced, Server } from './servers/server.ts';
import { vllm } from './servers/vllm.ts';

/** An Ollama with no models sends `null`. */
const modelList = z.object({ data: z.array(z.looseObject({ owned_by: z.unknown().optional() })).nullable() });

const OWNERS = new Map<unknown, Server>([
  ['llamacpp', llamaCpp],
  ['vllm', vllm],
  ['google', gemini],
]);

/**
 * Finds out what kind of server this is and what it says of its models. Loads none.
 *
 * @param listOptional The user named a model, so a server without `/models` will do.
 */
export async function discover(
  connection: Connection,
  listOptional = false,
): Promise<{ server: Server; models: Announced[] }> {
  const notCompatible = fail('other', { code: 'serverNotCompatible', ...connection.origin });
  let body: unknown;
  try {
    body = await connection.json(`${connection.origin.url}/models`);
  } catch (error) {
    const lacksRoute = error instanceof FailureError && error.status === 404 && error.failure.kind === 'other';
    if (!lacksRoute) throw error;
    if (!listOptional) throw notCompatible;
    return { server: plain, models: [] };
  }
  // Some hosts send the entries without the envelope.
  const list = modelList.safeParse(Array.isArray(body) ? { data: body } : body).data;
  if (!list) throw notCompatible;
  const server = await recognise(list.data?.[0] ?? {}, connection);
  return { server, models: await server.describe(list, connection) };
}

async function recognise(entry: { owned_by?: unknown }, connection: Connection): Promise<Server> {
  if ('top_provider' in entry) return openRouter;
  if ('max_model_len' in entry) return vllm;
  const owner = OWNERS.get(entry.owned_by);
  if (owner) return owner;
  // These two show themselves only in their own APIs. A gateway may answer 401 to any route that it lacks.
  const [asOllama, asLmStudio] = await Promise.allSettled([isOllama(connection), lmStudioModels(connection)]);
  if (asOllama.status === 'fulfilled' && asOllama.value) return ollama;
  if (asLmStudio.status === 'fulfilled' && asLmStudio.value.length > 0) return lmStudio;
  // Taking a busy Ollama for a plain server would let it truncate unnoticed.
  if (connection.signal.aborted) throw fail('outage', { code: 'serverSlow', ...connection.origin });
  return plain;
}
