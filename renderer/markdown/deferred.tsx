import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';

interface DeferredProps {
  /** Rendered at once, and laid out even off screen. */
  eager: boolean;
  /** Stands in until then, so that the text can already be found, selected and read aloud. */
  text: string;
  /** A guess in pixels, for the scrollbar. */
  height: number;
  /**
   * Turns back into text when it leaves the screen, for a piece with no state to lose. A megabyte that has streamed past
   * is otherwise 80,000 elements, and collecting garbage among them stalls the page.
   */
  stateless?: boolean;
  className?: string;
  children: ReactNode;
}

/** A piece of something very long. It is rendered once it nears the screen, and costs no layout while it is away. */
export function Deferred({ eager, text, height, stateless, className, children }: DeferredProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [reached, setReached] = useState(eager);
  const [measured, setMeasured] = useState<number>();
  if (eager && !reached) setReached(true);

  useLayoutEffect(() => {
    const element = ref.current;
    if (eager || !element) return undefined;
    const onChange = (event: Event): void => {
      if (event.target !== element || !('skipped' in event)) return;
      if (!event.skipped) setReached(true);
      else if (stateless && reached) {
        setMeasured(element.getBoundingClientRect().height);
        setReached(false);
      }
    };
    element.addEventListener('contentvisibilityautostatechange', onChange);
    return () => element.removeEventListener('contentvisibilityautostatechange', onChange);
  }, [eager, stateless, reached]);

  return (
    <div
      ref={ref}
      className={className}
      style={{ contentVisibility: eager ? undefined : 'auto', containIntrinsicHeight: `auto ${height}px` }}
    >
      {reached ? (
        children
      ) : (
        <div className="mt-0! overflow-hidden whitespace-pre-wrap" style={{ height: measured ?? height }}>
          {text}
        </div>
      )}
    </div>
  );
}

export function countLines(text: string): number {
  return text.split('\n').length - (text.endsWith('\n') ? 1 : 0);
}
