import { z } from 'zod';
import type { Notice } from '#shared/notices/notice.ts';
import type { Connection } from '../connection.ts';

/** What a server says of a model. Whatever it does not say is absent. */
export interface Announced {
  id: string;
  tools?: boolean;
  vision?: boolean;
  thinking?: boolean;
  /** Lowest first, and only those that reach the model unchanged. */
  efforts?: string[];
  defaultEffort?: string;
  window?: number;
  maximumWindow?: number;
}

/** One kind of OpenAI-compatible server: how it describes its models, and where it departs from the others. */
export interface Server {
  name: string;
  /** Never loads a model. `list` is the body of `/models`. */
  describe(list: unknown, connection: Connection): Announced[] | Promise<Announced[]>;
  /** What holds for the model now, just before a turn, which may load it. */
  activate?(id: string, connection: Connection, onLoading: () => void): Promise<Announced | undefined>;
  /** What the user should know of running with this window. */
  warn?(model: string, window: number | undefined): Notice | undefined;
  /** The request's fields for these choices, where they are not just `reasoning_effort`. */
  fields?(choices: { effort?: string; thinking?: boolean }): Record<string, unknown>;
  hasThinkingSwitch?: boolean;
}

/** A field in a shape that we do not know is unknown: it does not spoil the rest. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

export const tokenCount = lenient(z.int().positive());
export const flag = lenient(z.boolean());
export const names = lenient(z.array(z.string()));

/** The entries of `body[key]` that have this shape. */
export function entriesOf<Entry>(body: unknown, key: string, entry: z.ZodType<Entry>): Entry[] {
  const list = z.object({ [key]: z.array(z.unknown()) }).safeParse(body).data?.[key] ?? [];
  return list.flatMap((item) => entry.safeParse(item).data ?? []);
}

export function least(...counts: (number | undefined)[]): number | undefined {
  const known = counts.filter((count) => count !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

/** Whether two ids name one model. Gemini's `models/` and Ollama's `:latest` may be left out. */
export function sameModel(one: string, other: string): boolean {
  const bare = (id: string): string => id.toLowerCase().replace(/^models\/|:latest$/g, '');
  return bare(one) === bare(other);
}
