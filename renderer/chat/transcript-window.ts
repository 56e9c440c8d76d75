import type { Entry, Page } from '#shared/transcript.ts';
import type { ChatEvent } from '#shared/views.ts';

/** How many of the newest entries are kept up to date, wherever the user is reading. */
const TAIL = 100;

/** The part of a chat that the page holds. */
export interface TranscriptWindow {
  /** What the list shows. With `hasLater` it has left the end of the chat, and new entries reach only `tail`. */
  shown: Page;
  /** The end of the chat. A page read from the core may be behind or ahead of the stream; this never is. */
  tail: Page;
}

export const EMPTY_PAGE: Page = { entries: [], hasEarlier: false, hasLater: false };

export function applyEvent(window: TranscriptWindow, event: ChatEvent): TranscriptWindow {
  if (event.type === 'snapshot') return { shown: event.page, tail: event.page };
  const tail = applyToPage(window.tail, event);
  return { shown: applyToPage(window.shown, event), tail: tail.entries.length > TAIL ? keepLast(tail, TAIL) : tail };
}

/** Puts a page before or after what is shown, or in its place. Once that reaches the tail, it is live again. */
export function addPage({ shown, tail }: TranscriptWindow, page: Page, from: 'before' | 'after' | 'around'): Page {
  if (from === 'before') return { ...shown, entries: [...page.entries, ...shown.entries], hasEarlier: page.hasEarlier };
  const { hasEarlier } = from === 'after' ? shown : page;
  const entries = from === 'after' ? [...shown.entries, ...page.entries] : page.entries;
  const tailStart = tail.entries[0]?.seq ?? Infinity;
  if (page.hasLater && (entries.at(-1)?.seq ?? 0) < tailStart) return { entries, hasEarlier, hasLater: true };
  return { entries: [...entries.filter(({ seq }) => seq < tailStart), ...tail.entries], hasEarlier, hasLater: false };
}

export function keepLast(page: Page, count: number): Page {
  return { ...page, entries: page.entries.slice(-count), hasEarlier: true };
}

export function keepFirst(page: Page, count: number): Page {
  return { ...page, entries: page.entries.slice(0, count), hasLater: true };
}

function applyToPage(page: Page, event: ChatEvent): Page {
  if (event.type !== 'entry' && event.type !== 'delta' && event.type !== 'remove') return page;
  const { entries } = page;
  const seq = event.type === 'entry' ? event.entry.seq : event.seq;
  const index = entries.findLastIndex((entry) => entry.seq === seq);
  const entry = entries[index];
  if (!entry) {
    const isNext = event.type === 'entry' && !page.hasLater && seq > (entries.at(-1)?.seq ?? -Infinity);
    return isNext ? { ...page, entries: [...entries, event.entry] } : page;
  }
  if (event.type === 'remove') return { ...page, entries: entries.toSpliced(index, 1) };
  return { ...page, entries: entries.with(index, event.type === 'entry' ? event.entry : grow(entry, event.text)) };
}

function grow(entry: Entry, text: string): Entry {
  return entry.kind === 'text' || entry.kind === 'thinking' ? { ...entry, text: entry.text + text } : entry;
}
