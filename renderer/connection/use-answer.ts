import { useEffect, useEffectEvent, useState } from 'react';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Notice } from '#shared/notices/notice.ts';

export interface Answer<Value> {
  value?: Value;
  problem?: Notice;
  /** False while `value` and `problem` still answer an earlier question. */
  current: boolean;
}

/** Asks the core, and again whenever anything in `question` changes. An answer that comes too late is dropped. */
export function useAnswer<Value>(ask: () => Promise<Value>, question: readonly unknown[]): Answer<Value> {
  const key = JSON.stringify(question);
  const [answer, setAnswer] = useState<{ key?: string; value?: Value; problem?: Notice }>({});
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let wanted = true;
    askNow().then(
      (value) => wanted && setAnswer({ key, value }),
      (error: unknown) => wanted && setAnswer({ key, problem: noticeOfCall(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return { value: answer.value, problem: answer.problem, current: answer.key === key };
}
