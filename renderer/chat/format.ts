import type { Language } from '#shared/messages/catalog.ts';

export function countText(count: number, language: Language): string {
  return count.toLocaleString(language);
}

export function durationText(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The time, with the date unless it is today. */
export function momentText(at: number, language: Language): string {
  const moment = new Date(at);
  const today = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(language, { timeStyle: 'short', dateStyle: today ? undefined : 'medium' });
}
