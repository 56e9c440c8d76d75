import { randomUUID } from 'node:crypto';
import { COMMANDS, parseSlash } from '#shared/commands.ts';
import { LIMITS } from '#shared/limits.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Attachment } from '#shared/transcript.ts';
import { takeSnapshot } from '../git/snapshots.ts';
import { findRole } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';
import { attachmentPath, attachmentsFolder } from './attachments.ts';
import { addressedRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { runCommand } from './commands.ts';
import { startRun } from './run.ts';
import { warmRole } from './turn-plan.ts';

export interface Message {
  text: string;
  attachments?: Attachment[];
  role?: string;
  isReview?: boolean;
}

export async function sendMessage(
  services: Services,
  chat: Chat,
  { text, attachments = [], role, isReview }: Message,
): Promise<void> {
  checkMessage(text, attachments);
  for (const attachment of attachments) attachmentPath(attachmentsFolder(services.home, chat.id), attachment);
  // A message typed during a turn is for the role that the user is watching, even if that role then hands off.
  const addressed = role ? findRole(chat.project, role).id : (chat.state.talkTo ?? chat.run?.route?.role);
  const slash = parseSlash(text.trim());
  const command = COMMANDS.find((name) => name === slash?.name.toLowerCase());
  const { draft, attached } = chat;
  if (draft) chat.draft = '';
  chat.attached = [];
  try {
    if (slash && command) {
      await runCommand(services, chat, addressedRole(chat, addressed), command, slash.argument);
    } else if (chat.run) {
      const queued = { id: randomUUID(), text, attachments, role: addressedRole(chat, addressed).id, isReview };
      chat.update({ queue: [...chat.state.queue, queued] });
    } else {
      await startRun(services, chat, { role: addressed, text, attachments, origin: 'message', isReview });
    }
  } catch (error) {
    if (draft) chat.draft ||= draft;
    if (chat.attached.length === 0) chat.attached = attached;
    throw error;
  }
}

export function editQueued(chat: Chat, id: string, text: string | null): void {
  const { queue } = chat.state;
  const queued = queue.find((message) => message.id === id);
  if (!queued) throw new NoticeError({ code: 'alreadySent' });
  if (text !== null) checkMessage(text, queued.attachments);
  chat.update({
    queue: queue.flatMap((message) => (message !== queued ? [message] : text === null ? [] : [{ ...message, text }])),
  });
}

/** While the user types: the agent starts, and Git reads the folder so that `@` and the turn's checkpoint are quick. */
export async function warmChat(services: Services, chat: Chat): Promise<void> {
  services.background(services.workspaces.files(chat.workspace).then((files) => files.prepare()));
  if (chat.run) return;
  chat.project.refresh();
  await warmRole(services, chat, addressedRole(chat));
  if (chat.isAside || chat.state.last || services.closing.aborted) return;
  const repository = await services.workspaces.repository(chat.workspace);
  if (typeof repository === 'object') await takeSnapshot(repository);
}

function checkMessage(text: string, attachments: Attachment[]): void {
  if (text.length > LIMITS.messageCharacters)
    throw new NoticeError({ code: 'messageTooLong', limit: LIMITS.messageCharacters });
  if (attachments.length > LIMITS.attachmentsPerMessage) {
    throw new NoticeError({ code: 'tooManyAttachments', limit: LIMITS.attachmentsPerMessage });
  }
  if (!text.trim() && attachments.length === 0) throw new NoticeError({ code: 'messageEmpty' });
}
