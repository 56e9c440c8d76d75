import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Notice } from '#shared/notices/notice.ts';

/**
 * Follows one of the core's streams until the returned function is called. Every stream starts with its whole state,
 * so after a dropped connection it is simply opened again.
 */
export function watch<Value>(
  open: (options: { signal: AbortSignal }) => Promise<AsyncIterable<Value>>,
  onValue: (value: Value) => void,
  onProblem: (notice: Notice) => void,
): () => void {
  const controller = new AbortController();
  const follow = async (): Promise<void> => {
    for await (const value of await open({ signal: controller.signal })) {
      if (!controller.signal.aborted) onValue(value);
    }
  };
  follow().catch((error: unknown) => {
    if (!controller.signal.aborted) onProblem(noticeOfCall(error));
  });
  return () => controller.abort();
}
