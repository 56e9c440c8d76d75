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

export function followNavigation(): void {
  useNavigation.subscribe(({ chatId }, previous) => {
    if (chatId && chatId !== previous.chatId) void show(chatId);
  });
  appStore.subscribe(({ app }, previous) => {
    if (app && app.projects !== previous.app?.projects) followProjects(app, previous.app);
  });
}

/** Goes to the project's newest chat, or to a new one. A dialog that is open stays open. */
export async function enterProject(projectId: string, except?: string): Promise<void> {
  const { store, close } = openProjectStore(projectId);
  try {
    const { chats } = await loaded(store, (state) => state.project);
    const newest = chats.find((chat) => !chat.archived && chat.id !== except);
    useNavigation.setState({ chatId: newest?.id ?? (await api.chats.create({ projectId })).chatId });
    await settled();
  } finally {
    close();
  }
}

function followProjects(app: AppView, previous: AppView | undefined): void {
  const { open } = useOpenChat.getState();
  const listsOpenProject = (view?: AppView): boolean => !!view?.projects.some(({ id }) => id === open?.projectId);
  if (listsOpenProject(previous) && !listsOpenProject(app)) {
    useNavigation.setState({ chatId: undefined });
    replace({});
  }
  const [first] = app.projects;
  if (!first || useNavigation.getState().chatId) return;
  attempt(previous ? enterProject(first.id) : reopen(app.preferences.lastChat, first.id));
}

async function reopen(lastChat: string | undefined, firstProject: string): Promise<void> {
  // Asked for alongside the chat: it is often the chat's own project, and otherwise where to fall back to.
  const { close } = openProjectStore(firstProject);
  if (lastChat) {
    useNavigation.setState({ chatId: lastChat });
    await settled();
  }
  if (!useOpenChat.getState().open) {
    replace({});
    await enterProject(firstProject).finally(close);
  } else close();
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

/** Resolves once the chat that the navigation names is on screen, or has failed to open. */
function settled(): Promise<void> {
  return new Promise((resolve) => {
    if (useOpenChat.getState().open?.chatId === useNavigation.getState().chatId) return resolve();
    const stop = useOpenChat.subscribe(() => {
      stop();
      resolve();
    });
  });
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
