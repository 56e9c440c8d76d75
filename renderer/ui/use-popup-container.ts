import { useCallback, useState } from 'react';

/**
 * Where a trigger's popup goes: inside the page's `main`, so that it is within a landmark. A
 * dialog keeps its own popups.
 */
export function usePopupContainer(): [HTMLElement | undefined, (trigger: HTMLElement | null) => void] {
  const [container, setContainer] = useState<HTMLElement>();
  const triggerRef = useCallback((trigger: HTMLElement | null): void => {
    if (trigger && !trigger.closest('[role=dialog]')) setContainer(document.querySelector('main') ?? undefined);
  }, []);
  return [container, triggerRef];
}
