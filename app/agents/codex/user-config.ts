import { z } from 'zod';
import type { Connection } from './connection.ts';

export type ProviderChoice = 'own' | 'default' | undefined;

export const OPENAI = 'openai';

/** What Relevo must know of the user's config.toml. */
export interface UserConfig {
  ownProvider?: { id: string; name: string };
  model?: string;
  catalogPath?: string;
}

const Layer = z.object({
  model: z.string().optional(),
  model_provider: z.string().optional(),
  model_catalog_json: z.string().optional(),
  model_providers: z.record(z.string(), z.object({ name: z.string().optional() })).optional(),
});

/** Without this setting, a user with a provider of their own reads as having no account even when signed in. */
export function providerSettings(choice: ProviderChoice): string[] {
  return choice === 'default' ? [`model_provider="${OPENAI}"`] : [];
}

/** Reads the layers, strongest first, because the merged result would show our own overrides as the user's. */
export async function readUserConfig(connection: Connection): Promise<UserConfig> {
  const { layers } = await connection.call('config/read', { includeLayers: true });
  const theirs = (layers ?? [])
    .filter(({ name }) => name.type !== 'sessionFlags')
    .map(({ config }) => Layer.parse(config));
  const first = (read: (layer: z.infer<typeof Layer>) => string | undefined): string | undefined =>
    theirs.map(read).find(Boolean);
  const id = first((layer) => layer.model_provider) ?? OPENAI;
  return {
    ownProvider: id === OPENAI ? undefined : { id, name: first((layer) => layer.model_providers?.[id]?.name) ?? id },
    model: first((layer) => layer.model),
    catalogPath: first((layer) => layer.model_catalog_json),
  };
}
