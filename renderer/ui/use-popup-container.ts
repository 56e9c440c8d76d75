import { useCallback, useState } from 'react';

/** Where a trigger's popup goes: inside its dialog or else the page's `main`, so that it is within a landmark. */
export function usePopupContainer(): [HTMLElement | undefined, (trigger: HTMLElement | null) => void] {
  const [container, setContainer] = useState<HTMLElement>();
  const triggerRef = useCallback((trigger: HTMLElement | null): void => {
    if (trigger)
      setContainer(trigger.closest<HTMLElement>('[role=dialog]') ?? document.querySelector('main') ?? undefined);
  }, []);
  return [container, triggerRef];
}
