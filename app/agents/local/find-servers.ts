import type { FoundServer } from '#shared/providers.ts';
import { Connection } from './connection.ts';
import { discover } from './discovery.ts';

/** The defaults of llama.cpp, Ollama, LM Studio and vLLM. */
export const USUAL_PORTS = [8080, 11434, 1234, 8000];

const PATIENCE_MS = 3000;

/** The OpenAI-compatible servers on these ports of this computer, each with a name of its own. Sends no key. */
export async function findLocalServers(ports: number[]): Promise<FoundServer[]> {
  const attempts = await Promise.allSettled(
    [...new Set(ports)].map(async (port) => {
      const baseUrl = `http://127.0.0.1:${port}/v1`;
      const connection = new Connection({ name: 'local', baseUrl }, undefined, AbortSignal.timeout(PATIENCE_MS));
      return { port, baseUrl, ...(await discover(connection)) };
    }),
  );
  const found = attempts.flatMap((attempt) => (attempt.status === 'fulfilled' ? [attempt.value] : []));
  return found.map(({ port, baseUrl, server, models }, index) => ({
    name: found.findIndex((other) => other.server === server) === index ? server.name : `${server.name}-${port}`,
    baseUrl,
    models: models.map(({ id }) => id),
  }));
}
