import { parsePlain } from './plain.ts';
import type { Announced, Server } from './server.ts';

/** The list announces no limits or capabilities, and prefixes each id with `models/`, which requests do without. */
export function parseGemini(list: unknown): Announced[] {
  return parsePlain(list).map(({ id }) => ({ id: id.replace(/^models\//, '') }));
}

export const gemini: Server = { name: 'gemini', describe: parseGemini };
