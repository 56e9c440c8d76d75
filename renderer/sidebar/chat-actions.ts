import type { ChatSummary } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { ignoreChat } from '../notifications/follow-attention.ts';
import { enterProject } from '../shell/open-chat.ts';
import { openChat, useNavigation } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { download } from '../ui/download.ts';

export function newChat(projectId: string, worktree?: boolean): void {
  attempt(api.chats.create({ projectId, worktree }).then(({ chatId }) => openChat(chatId)));
}

export function exportChat(chatId: string): void {
  attempt(api.chats.export({ chatId }).then(download));
}

export async function setArchived(chat: ChatSummary, archived: boolean): Promise<void> {
  await api.chats.update({ chatId: chat.id, archived });
  if (archived) await leave(chat);
}

export async function deleteChat(chat: ChatSummary): Promise<void> {
  await ignoreChat(chat.id, () => api.chats.remove({ chatId: chat.id }));
  await leave(chat);
}

async function leave({ id, projectId }: ChatSummary): Promise<void> {
  if (useNavigation.getState().chatId === id) await enterProject(projectId, id);
}
