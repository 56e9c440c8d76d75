import { create } from 'zustand';
import { shellMessages } from '#shared/messages/shell.ts';
import type { AppView, ChatSummary } from '#shared/views.ts';
import { focusWindow } from '../connection/desktop.ts';
import { appStore } from '../state/app-store.ts';
import { currentLanguage } from '../state/language.ts';
import { openChat, useNavigation } from '../state/navigation-store.ts';
import { newsBetween } from './news.ts';

/** The chats that have finished, or come to need the user, since the user last looked at them. */
export const useUnseen = create<{ chats: ChatSummary[] }>(() => ({ chats: [] }));

const ignored = new Set<string>();

export function followAttention(): void {
  appStore.subscribe(({ app }, { app: previous }) => {
    if (app && (app.busyChats !== previous?.busyChats || app.projects !== previous.projects)) takeNews(app, previous);
  });
  const markSeen = (): void => keepUnseen((chat) => !inView(chat));
  useNavigation.subscribe(markSeen);
  window.addEventListener('focus', markSeen);
  useUnseen.subscribe(({ chats: { length } }) => {
    document.title = length > 0 ? `(${length}) Relevo` : 'Relevo';
    // Zero clears it. Where there is no icon to put it on, the title is the badge.
    if ('setAppBadge' in navigator) navigator.setAppBadge(length).catch(() => undefined);
  });
}

/** Deleting a chat that is working ends its work, which is no news. */
export async function ignoreChat(chatId: string, during: () => Promise<void>): Promise<void> {
  ignored.add(chatId);
  keepUnseen((chat) => chat.id !== chatId);
  try {
    await during();
  } catch (error) {
    ignored.delete(chatId);
    throw error;
  }
}

function takeNews(app: AppView, previous: AppView | undefined): void {
  const projectOf = (chat: ChatSummary): string | undefined =>
    app.projects.find(({ id }) => id === chat.projectId)?.name;
  const news = newsBetween(previous?.busyChats ?? [], app.busyChats).filter(
    (chat) => !inView(chat) && !ignored.has(chat.id) && projectOf(chat),
  );
  const stillTrue = (chat: ChatSummary): boolean =>
    !!projectOf(chat) && chat.status === (app.busyChats.find(({ id }) => id === chat.id)?.status ?? 'idle');
  useUnseen.setState(({ chats }) => ({ chats: [...chats.filter(stillTrue), ...news] }));

  if (!previous || !app.preferences.notifications || !('Notification' in window)) return;
  // A browser asks only right after a key or a click, such as the one that has just set a chat working.
  if (Notification.permission === 'default' && navigator.userActivation.isActive) void Notification.requestPermission();
  if (Notification.permission === 'granted') for (const chat of news) notify(chat, projectOf(chat));
}

function notify(chat: ChatSummary, project: string | undefined): void {
  const t = shellMessages[currentLanguage()];
  const body = `${chat.status === 'idle' ? t.finished : t.needsYou} · ${project}`;
  new Notification(chat.title || t.untitled, { body }).addEventListener('click', () => {
    focusWindow();
    // Opening a chat closes the dialog, with whatever was typed in it.
    if (!useNavigation.getState().dialog) openChat(chat.id);
  });
}

function inView(chat: ChatSummary): boolean {
  return document.hasFocus() && useNavigation.getState().chatId === chat.id;
}

function keepUnseen(keep: (chat: ChatSummary) => boolean): void {
  const { chats } = useUnseen.getState();
  if (!chats.every(keep)) useUnseen.setState({ chats: chats.filter(keep) });
}
