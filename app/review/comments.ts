import { isSamePlace, type LineComment } from '#shared/changes.ts';
import type { Language } from '#shared/messages/catalog.ts';
import { reworkMessages } from '#shared/messages/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Chat } from '../chat/chat.ts';
import { sendMessage } from '../chat/messages.ts';
import type { Services } from '../services.ts';

/** The comments stay stored unless the message was accepted. */
export async function sendComments(services: Services, chat: Chat, role: string, language: Language): Promise<void> {
  const { comments: sent = [] } = chat.state;
  if (sent.length === 0) throw new NoticeError({ code: 'noComments' });
  const { draft } = chat;
  await sendMessage(services, chat, { text: reworkRequest(sent, language), role, isReview: true });
  // This message did not come from the composer, which still holds its own.
  chat.draft ||= draft;
  const wasSent = (comment: LineComment): boolean =>
    sent.some((other) => isSamePlace(other, comment) && other.text === comment.text);
  chat.update({ comments: chat.state.comments?.filter((comment) => !wasSent(comment)) });
}

function reworkRequest(comments: readonly LineComment[], language: Language): string {
  const t = reworkMessages[language];
  const items = comments.map(
    ({ path, side, line, quote, text }) => `${t.place[side](path, line)}\n> ${quote}\n${text.trim()}`,
  );
  return [t.opening(comments.length), ...items].join('\n\n');
}
