import { z } from 'zod';
import type { Rows } from './route.ts';

const word = z.string().trim().min(1);

export const rowsSchema = z.record(
  z.string().trim().toLowerCase(),
  z.strictObject({
    agent: word.optional(),
    choices: z.record(z.string(), z.strictObject({ model: word.optional(), effort: word.optional() })).default({}),
  }),
) satisfies z.ZodType<Rows>;
