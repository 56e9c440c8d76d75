import { setImmediate } from 'node:timers/promises';

/** Says that something changed, or carries a value, to whoever listens. */
export class Signal<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  listen(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.#listeners) listener(value);
  }
}

type Listenable = { listen(listener: () => void): () => void };

/** Yields at once and then after each change. Changes that come together, or while the reader is busy, count as one. */
export async function* changesOf(sources: Listenable[], abort: AbortSignal | undefined): AsyncGenerator<void> {
  let change = Promise.withResolvers<void>();
  const wake = (): void => change.resolve();
  const subscriptions = sources.map((source) => source.listen(wake));
  abort?.addEventListener('abort', wake);
  try {
    while (!abort?.aborted) {
      change = Promise.withResolvers();
      yield;
      await change.promise;
      // Whatever caused the change, such as a message on its way to an agent, finishes before a view is built.
      await setImmediate();
    }
  } finally {
    abort?.removeEventListener('abort', wake);
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}

/** A view now, and again whenever it differs. */
export async function* viewsOf<View>(
  sources: Listenable[],
  read: () => View,
  abort: AbortSignal | undefined,
): AsyncGenerator<View> {
  let sent: string | undefined;
  for await (const _ of changesOf(sources, abort)) {
    const view = read();
    const json = JSON.stringify(view);
    if (json !== sent) yield view;
    sent = json;
  }
}
