import { noticeOf, type Notice } from '../notices/notice.ts';

/** The code of a failed call whose `data` is a `Notice`. */
export const NOTICE_ERROR = 'NOTICE';

export function noticeOfCall(error: unknown): Notice {
  const carriesNotice = error instanceof Error && 'code' in error && error.code === NOTICE_ERROR && 'data' in error;
  return carriesNotice ? (error.data as Notice) : noticeOf(error);
}
