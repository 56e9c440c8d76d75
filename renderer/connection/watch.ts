import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { useConnection } from './connection-store.ts';

/**
 * Follows one of the core's streams until the returned function is called. Every stream starts with its whole state,
 * so after a dropped connection it is simply opened again. The drop is not a problem to report: `useConnection` has it.
 */
export function watch<Value>(
  open: (options: { signal: AbortSignal }) => Promise<AsyncIterable<Value>>,
  onValue: (value: Value) => void,
  onProblem: (notice: Notice) => void,
): () => void {
  const controller = new AbortController();
  const { signal } = controller;

  async function follow(): Promise<void> {
    try {
      for await (const value of await open({ signal })) {
        if (!signal.aborted) onValue(value);
      }
    } catch (error) {
      if (!signal.aborted && useConnection.getState() === 'connected') onProblem(noticeOfCall(error));
    }
  }

  const unsubscribe = useConnection.subscribe((connection) => {
    if (connection === 'connected') void follow();
  });
  void follow();
  return () => {
    unsubscribe();
    controller.abort();
  };
}
