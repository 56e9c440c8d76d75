import { useState } from 'react';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Notice } from '#shared/notices/notice.ts';

export interface Call {
  /** Never rejects: a failure becomes `problem`, until the next run. */
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  problem?: Notice;
}

/** For calls whose failure is shown in place. */
export function useCall(): Call {
  const [state, setState] = useState<Omit<Call, 'run'>>({ busy: false });
  const run: Call['run'] = (work) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: noticeOfCall(error) }),
    );
  };
  return { ...state, run };
}
