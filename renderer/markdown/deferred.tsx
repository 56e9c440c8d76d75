import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';

interface DeferredProps {
  /** Rendered at once, and laid out even off screen. */
  eager: boolean;
  /** Stands in until then, so that the text can already be found, selected and read aloud. */
  text: string;
  /** A guess in pixels, for the scrollbar. */
  height: number;
  className?: string;
  children: ReactNode;
}

/** A piece of something very long. It is rendered once it nears the screen, and costs no layout while it is away. */
export function Deferred({ eager, text, height, className, children }: DeferredProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [reached, setReached] = useState(eager);
  if (eager && !reached) setReached(true);

  useLayoutEffect(() => {
    const element = ref.current;
    if (reached || !element) return undefined;
    const onChange = (event: Event): void => {
      if (event.target === element && 'skipped' in event && !event.skipped) setReached(true);
    };
    element.addEventListener('contentvisibilityautostatechange', onChange);
    return () => element.removeEventListener('contentvisibilityautostatechange', onChange);
  }, [reached]);

  return (
    <div
      ref={ref}
      className={className}
      style={{ contentVisibility: eager ? undefined : 'auto', containIntrinsicHeight: `auto ${height}px` }}
    >
      {reached ? (
        children
      ) : (
        <div className="overflow-hidden whitespace-pre-wrap" style={{ height }}>
          {text}
        </div>
      )}
    </div>
  );
}

export function countLines(text: string): number {
  return text.split('\n').length - (text.endsWith('\n') ? 1 : 0);
}
