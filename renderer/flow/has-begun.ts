import type { ChatView } from '#shared/views.ts';

/** Until a sprint has begun there is nothing to pass on or to finish. */
export function hasBegun({ flow, running }: ChatView): boolean {
  return flow.step > 0 || flow.handoffs.length > 0 || Boolean(flow.goal ?? flow.folder ?? running);
}
