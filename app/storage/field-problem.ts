import type { z } from 'zod';
import type { FieldProblem } from '#shared/notices/files.ts';

/** What is wrong with a value, in terms that can be worded in either language. */
export function problemOf(issue: z.core.$ZodIssue): FieldProblem {
  switch (issue.code) {
    case 'invalid_type':
      return issue.message.endsWith('received undefined')
        ? { is: 'missing' }
        : { is: 'type', expected: issue.expected };
    case 'invalid_value':
      return { is: 'choice', values: issue.values.map(String) };
    case 'unrecognized_keys':
      return { is: 'unknown' };
    case 'too_small':
      return issue.origin === 'number'
        ? { is: 'small', limit: Number(issue.minimum) + Number(!issue.inclusive) }
        : { is: issue.minimum === 1 ? 'missing' : 'form' };
    case 'too_big':
      return {
        is: issue.origin === 'string' || issue.origin === 'array' ? 'long' : 'large',
        limit: Number(issue.maximum),
      };
    case 'invalid_format':
      return { is: 'form', pattern: issue.format === 'regex' ? issue.pattern : issue.format };
    default:
      return { is: 'form' };
  }
}
