import { z } from 'zod';
import type { Question } from '#shared/turns.ts';

const Titled = z.array(z.object({ const: z.string(), title: z.string() })).optional();
const Choices = z.object({ enum: z.array(z.string()).optional(), oneOf: Titled, anyOf: Titled });
const Field = Choices.extend({
  type: z.string(),
  title: z.string().optional(),
  description: z.string().optional(),
  items: Choices.optional(),
});
const Schema = z.object({ properties: z.record(z.string(), Field).default({}) });
type Field = z.infer<typeof Field>;

/** An MCP server's form, as questions. */
export interface Form {
  questions: Question[];
  contentOf(answers: string[][]): Record<string, unknown>;
}

export function formOf(server: string, message: string, schema: unknown): Form {
  const fields = Object.entries(Schema.parse(schema).properties);
  return {
    questions: fields.map(([name, field], index) => ({
      header: server,
      text: [index === 0 && message, field.title ?? name, field.description].filter(Boolean).join('\n'),
      options: choicesOf(field).map(({ title }) => ({ label: title })),
      multiple: field.type === 'array',
    })),
    contentOf: (answers) =>
      Object.fromEntries(fields.map(([name, field], index) => [name, valueOf(field, answers[index] ?? [])])),
  };
}

function choicesOf(field: Field): { const: string; title: string }[] {
  const choices = field.items ?? field;
  const plain = field.type === 'boolean' ? ['true', 'false'] : (choices.enum ?? []);
  return choices.oneOf ?? choices.anyOf ?? plain.map((value) => ({ const: value, title: value }));
}

function valueOf(field: Field, labels: string[]): unknown {
  const values = labels.map((label) => choicesOf(field).find(({ title }) => title === label)?.const ?? label);
  if (field.type === 'array') return values;
  const [value] = values;
  if (!value) return undefined;
  if (field.type === 'boolean') return value === 'true';
  return field.type === 'string' ? value : Number(value);
}
