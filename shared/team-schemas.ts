import { z } from 'zod';
import { ROLE_CONTEXTS, ROLE_FOCUSES, ROLE_WRITES, type Role, type Team } from './teams.ts';

/** Ids and documents become file names, so neither can hold a path. */
export const idSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/);
const documentSchema = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,99}\.md$/iu);

const oneOf = <Word extends string>(words: readonly [Word, ...Word[]]): z.ZodType<Word, string> =>
  z.string().trim().toLowerCase().pipe(z.enum(words));

export const roleSchema = z.strictObject({
  id: idSchema,
  name: z.string().trim().min(1).max(80),
  description: z.string().trim().default(''),
  focus: oneOf(ROLE_FOCUSES).default('code'),
  model: z.string().trim().optional(),
  skills: z.array(z.string().trim().min(1)).default([]),
  writes: oneOf(ROLE_WRITES).default('all'),
  commands: z.boolean().default(false),
  context: oneOf(ROLE_CONTEXTS).default('shared'),
  instructions: z.string().trim().min(1),
}) satisfies z.ZodType<Role>;

export const teamSchema = z.strictObject({
  id: idSchema,
  name: z.string().trim().min(1).max(80),
  description: z.string().trim().default(''),
  steps: z
    .array(
      z.strictObject({
        role: idSchema,
        document: documentSchema.optional(),
        gate: z.boolean().default(false),
        reworkTo: idSchema.optional(),
      }),
    )
    .min(1)
    .max(20),
}) satisfies z.ZodType<Team>;
