import type { ChatEvent } from '#shared/views.ts';

/**
 * Passes events on in order: deltas once per frame, but the first of a run without delay. Anything else goes at once,
 * because a hidden window has no frames.
 */
export function batchPerFrame(apply: (events: ChatEvent[]) => void): (events: readonly ChatEvent[]) => void {
  let held: ChatEvent[] = [];
  let awaitingFrame = false;

  const flush = (): void => {
    const events = held;
    held = [];
    if (!awaitingFrame && events.some((event) => event.type === 'delta')) {
      awaitingFrame = true;
      requestAnimationFrame(() => {
        awaitingFrame = false;
        if (held.length > 0) flush();
      });
    }
    apply(events);
  };

  return (events) => {
    for (const event of events) {
      const last = held.at(-1);
      if (event.type === 'delta' && last?.type === 'delta' && last.seq === event.seq) {
        held[held.length - 1] = { ...last, text: last.text + event.text };
      } else held.push(event);
    }
    if (!awaitingFrame || events.some((event) => event.type !== 'delta')) flush();
  };
}
