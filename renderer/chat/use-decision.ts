import { useCall, type Call } from '../connection/use-call.ts';
import { focusComposer, useChatStore } from '../state/chat-store.ts';

/** A call that answers a card. The card's buttons then go away, so the focus moves to the composer. */
export function useDecision(): Call {
  const store = useChatStore();
  const call = useCall();
  return {
    ...call,
    run(work) {
      call.run(work);
      focusComposer(store);
    },
  };
}
