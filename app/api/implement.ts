import { ORPCError, ValidationError, implement } from '@orpc/server';
import type { z } from 'zod';
import { NOTICE_ERROR } from '#shared/contract/call-error.ts';
import { contract } from '#shared/contract/contract.ts';
import { noticeOf, noticeText, type Notice } from '#shared/notices/notice.ts';
import type { Services } from '../services.ts';
import { problemOf } from '../storage/field-problem.ts';

/** The contract, ready for handlers. Whatever a handler throws reaches the client as a notice. */
export const api = implement(contract).use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    const notice = inputNotice(error) ?? noticeOf(error);
    throw new ORPCError(NOTICE_ERROR, { status: 400, message: noticeText(notice, 'en'), data: notice, cause: error });
  }
});

/** A stream ends when its client leaves, and when the core closes. */
export function untilEither({ closing }: Services, signal: AbortSignal | undefined): AbortSignal {
  return signal ? AbortSignal.any([closing, signal]) : closing;
}

function inputNotice(error: unknown): Notice | undefined {
  const issue =
    error instanceof ORPCError && error.cause instanceof ValidationError ? error.cause.issues[0] : undefined;
  const field = issue?.path?.map((part) => String(typeof part === 'object' ? part.key : part)).join('.') ?? '';
  return issue && { code: 'inputInvalid', field, problem: problemOf(issue as z.core.$ZodIssue) };
}
