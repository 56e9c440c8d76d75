import { oc, type, type ContractProcedure, type Meta, type Schema } from '@orpc/contract';
import { z } from 'zod';

type Procedure<Shape extends z.ZodRawShape, Output> = ContractProcedure<
  z.ZodObject<Shape>,
  Schema<Output, Output>,
  Record<never, never>,
  Meta
>;

/** Input comes from a client and is validated. Output comes from the core and is only typed. */
export function call<Shape extends z.ZodRawShape>(input: Shape): Procedure<Shape, void> & Returns<Shape> {
  const procedure = oc.input(z.object(input));
  return Object.assign(procedure.output(type<void>()), {
    returns: <Output>() => procedure.output(type<Output, Output>((output) => output)),
  });
}

interface Returns<Shape extends z.ZodRawShape> {
  returns<Output>(): Procedure<Shape, Output>;
}

export const projectId = z.string();
export const chatId = z.string();
export const agent = z.string().min(1);

/** A model and an effort from a selector of their own, outside the table. */
export const selection = z.object({ agent, model: z.string(), effort: z.string().optional() });
export type Selection = z.infer<typeof selection>;

/** `null` clears a field, and what is absent stays. */
export const choiceChange = { model: z.string().nullish(), effort: z.string().nullish() };

export interface TextFile {
  name: string;
  text: string;
}
