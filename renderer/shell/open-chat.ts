import { create, type StoreApi } from 'zustand';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import { NoticeError, type Notice } from '#shared/notices/notice.ts';
import type { AppView } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { appStore } from '../state/app-store.ts';
import { openChatStore, type ChatStore } from '../state/chat-store.ts';
import { useNavigation } from '../state/navigation-store.ts';
import { openProjectStore, type ProjectStore } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';

export interface OpenChat {
  chatId: string;
  projectId: string;
  chat: ChatStore;
  project: ProjectStore;
  close: () => void;
}

/** The chat on screen. It trails `useNavigation().chatId` until the next one has loaded, so a switch shows no blank. */
export const useOpenChat = create<{ open?: OpenChat; problem?: Notice }>(() => ({}));

/** Settles once the chat last asked for is on screen, or has failed to open. */
let showing = Promise.resolve();

export function followNavigation(): void {
  useNavigation.subscribe(({ chatId, dialog }, previous) => {
    if (chatId && chatId !== previous.chatId) showing = show(chatId);
    if (previous.dialog === 'wizard' && dialog !== 'wizard') ensureChat();
  });
  appStore.subscribe(({ app }, { app: previous }) => {
    if (app?.projects === previous?.projects) return;
    const shown = useOpenChat.getState().open?.projectId;
    if (lists(previous, shown) && !lists(app, shown)) {
      useNavigation.setState({ chatId: undefined });
      replace({});
    }
    ensureChat(previous ? undefined : app?.preferences.lastChat);
  });
}

/** Goes to the project's newest chat, or to a new one. A dialog that is open stays open. */
export async function enterProject(projectId: string, except?: string): Promise<void> {
  const { store, close } = openProjectStore(projectId);
  try {
    const { chats } = await loaded(store, (state) => state.project);
    const newest = chats.find((chat) => !chat.archived && chat.id !== except);
    await goTo(newest?.id ?? (await api.chats.create({ projectId })).chatId);
  } finally {
    close();
  }
}

function lists(app: AppView | undefined, projectId: string | undefined): boolean {
  return app?.projects.some(({ id }) => id === projectId) ?? false;
}

/** Wherever there is a project, a chat is open. The wizard opens the first one of its project itself. */
function ensureChat(preferred?: string): void {
  const first = appStore.getState().app?.projects[0];
  const { chatId, dialog } = useNavigation.getState();
  if (!first || chatId || dialog === 'wizard') return;
  // Asked for alongside the chat, to save a round trip: it is often the chat's own project, and else the fallback.
  const { close } = openProjectStore(first.id);
  const open = async (): Promise<void> => {
    if (preferred) await goTo(preferred);
    if (useOpenChat.getState().open) return;
    replace({});
    await enterProject(first.id, preferred);
  };
  void open()
    .catch((error: unknown) => replace({ problem: noticeOfCall(error) }))
    .finally(close);
}

function goTo(chatId: string): Promise<void> {
  useNavigation.setState({ chatId });
  return showing;
}

async function show(chatId: string): Promise<void> {
  const next = await load(chatId).then(
    (open) => ({ open, problem: undefined }),
    (error: unknown) => ({ open: undefined, problem: noticeOfCall(error) }),
  );
  if (useNavigation.getState().chatId !== chatId) return next.open?.close();
  replace(next);
  if (next.open && appStore.getState().app?.preferences.lastChat !== chatId) {
    attempt(api.app.setPreferences({ lastChat: chatId }));
  }
}

async function load(chatId: string): Promise<OpenChat> {
  const chat = openChatStore(chatId);
  const watches: { close: () => void }[] = [chat];
  const close = (): void => watches.forEach((each) => each.close());
  try {
    const { projectId } = await loaded(chat.store, (state) => state.chat);
    const project = openProjectStore(projectId);
    watches.push(project);
    await loaded(project.store, (state) => state.project);
    return { chatId, projectId, chat: chat.store, project: project.store, close };
  } catch (error) {
    close();
    throw error;
  }
}

function replace({ open, problem }: { open?: OpenChat; problem?: Notice }): void {
  const previous = useOpenChat.getState().open;
  useOpenChat.setState({ open, problem });
  previous?.close();
}

function loaded<State extends { problem?: Notice }, View>(
  store: StoreApi<State>,
  viewOf: (state: State) => View | undefined,
): Promise<View> {
  return new Promise((resolve, reject) => {
    const check = (state: State): void => {
      const view = viewOf(state);
      if (view) resolve(view);
      else if (state.problem) reject(new NoticeError(state.problem));
      else return;
      stop();
    };
    const stop = store.subscribe(check);
    check(store.getState());
  });
}
