import type { ChatSummary } from '#shared/views.ts';

/** The chats that have just come to need the user, and, as `idle`, those that have just finished their work. */
export function newsBetween(before: readonly ChatSummary[], now: readonly ChatSummary[]): ChatSummary[] {
  const statusIn = (chats: readonly ChatSummary[], id: string): ChatSummary['status'] =>
    chats.find((chat) => chat.id === id)?.status ?? 'idle';
  return [
    ...now.filter(({ id, status }) => status === 'needs-you' && statusIn(before, id) !== 'needs-you'),
    ...before
      .filter(({ id, status }) => status === 'working' && statusIn(now, id) === 'idle')
      .map((chat) => ({ ...chat, status: 'idle' as const })),
  ];
}
