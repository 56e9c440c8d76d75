import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { warn } from './output.ts';
import { UsageError } from './usage.ts';

/** Refusals of what was typed, as opposed to things that went wrong. */
const WRONG_USAGE = new Set<Notice['code']>([
  'unknownRole',
  'unknownAgent',
  'unknownModel',
  'unknownEffort',
  'unknownName',
  'chatGone',
  'messageEmpty',
  'inputInvalid',
  'baseUrlInvalid',
  'baseUrlHasCredentials',
  'providerNameInvalid',
]);

export function isWrongUsage({ code }: Notice): boolean {
  return WRONG_USAGE.has(code);
}

export function exitCodeOf(error: unknown): 1 | 2 {
  return error instanceof UsageError || isWrongUsage(noticeOfCall(error)) ? 2 : 1;
}

export function reportFailure(error: unknown): void {
  warn(noticeOfCall(error));
  process.exitCode = exitCodeOf(error);
}
