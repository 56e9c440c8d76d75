import type { Chat } from '../chat/chat.ts';

const KEPT_NOTES = 8;

/** Each of the chat's conversations gets this, unseen, with its next turn. */
export function tellAgents(chat: Chat, text: string): void {
  chat.update({ notes: [...chat.state.notes, { text, told: [] }].slice(-KEPT_NOTES) });
}
