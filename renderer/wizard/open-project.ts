import { api } from '../connection/api.ts';
import { openChat } from '../state/navigation-store.ts';

export async function openProject(projectId: string): Promise<void> {
  const { chatId } = await api.chats.create({ projectId });
  openChat(chatId);
}
