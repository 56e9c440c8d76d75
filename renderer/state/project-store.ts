import { createContext, use, useEffect, useState } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { Notice } from '#shared/notices/notice.ts';
import type { ChatSummary, ProjectView } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { watch } from '../connection/watch.ts';
import { keepUnchanged } from './keep-unchanged.ts';

export type ProjectStore = StoreApi<{ project?: ProjectView; problem?: Notice }>;

interface SharedWatch {
  store: ProjectStore;
  stop: () => void;
  users: number;
}

const watched = new Map<string, SharedWatch>();

/** The sidebar and the open chat share one watch on a project, which ends when the last of them closes it. */
export function openProjectStore(projectId: string): { store: ProjectStore; close: () => void } {
  const shared = watched.get(projectId) ?? watchProject(projectId);
  watched.set(projectId, shared);
  shared.users++;
  const close = (): void => {
    if (--shared.users > 0) return;
    shared.stop();
    watched.delete(projectId);
  };
  return { store: shared.store, close };
}

function watchProject(projectId: string): SharedWatch {
  const store: ProjectStore = createStore(() => ({}));
  const stop = watch(
    (options) => api.projects.watch({ projectId }, options),
    (project) => store.setState((state) => ({ project: keepUnchanged(state.project, project) })),
    (problem) => store.setState({ problem }),
  );
  return { store, stop, users: 0 };
}

/** The chats of any project, open or not. Undefined until they arrive. */
export function useProjectChats(projectId: string | undefined): ChatSummary[] | undefined {
  const [chats, setChats] = useState(() => watched.get(projectId ?? '')?.store.getState().project?.chats);
  useEffect(() => {
    if (!projectId) return undefined;
    const { store, close } = openProjectStore(projectId);
    const read = (): void => setChats(store.getState().project?.chats);
    const unsubscribe = store.subscribe(read);
    read();
    return () => {
      unsubscribe();
      close();
    };
  }, [projectId]);
  return chats;
}

/** Provided once the store has its first view. */
export const ProjectContext = createContext<ProjectStore | undefined>(undefined);

export function useProject<Selected>(select: (project: ProjectView) => Selected): Selected {
  const store = use(ProjectContext);
  if (!store) throw new Error('No project is open');
  return useStore(store, ({ project }) => {
    if (!project) throw new Error('The project has not loaded');
    return select(project);
  });
}

/** A CSS colour that follows the role's place in the team, so that neighbours always differ. */
export function useRoleColor(): (roleId: string) => string {
  const roles = useProject((project) => project.roles);
  return (roleId) => roleColor(roles.findIndex((role) => role.id === roleId));
}

export function roleColor(index: number): string {
  return index === -1 ? 'var(--color-soft)' : `var(--color-role-${(index % 6) + 1})`;
}

export function useRoleName(): (roleId: string) => string {
  const roles = useProject((project) => project.roles);
  return (roleId) => roles.find((role) => role.id === roleId)?.name ?? roleId;
}
