import { useEffect, useRef, type RefObject } from 'react';
import { useChatState } from '../state/chat-store.ts';
import { useNavigation } from '../state/navigation-store.ts';

/** Answers `focusComposer`. While a dialog is open, such as the wizard over its new chat, the request waits. */
export function useFocusRequests(field: RefObject<HTMLTextAreaElement | null>): void {
  const requests = useChatState((state) => state.focusRequests);
  const covered = useNavigation((navigation) => navigation.dialog !== undefined);
  const answered = useRef(0);
  useEffect(() => {
    if (!field.current || covered || answered.current === requests) return;
    answered.current = requests;
    const end = field.current.value.length;
    field.current.focus();
    field.current.setSelectionRange(end, end);
  }, [field, requests, covered]);
}
