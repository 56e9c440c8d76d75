import { createContext, use } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { ProjectView } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { watch } from '../connection/watch.ts';
import { keepUnchanged } from './keep-unchanged.ts';
import { showProblem } from './toast-store.ts';

export type ProjectStore = StoreApi<{ project?: ProjectView }>;

export function openProjectStore(projectId: string): { store: ProjectStore; close: () => void } {
  const store: ProjectStore = createStore(() => ({}));
  const close = watch(
    (options) => api.projects.watch({ projectId }, options),
    (project) => store.setState((state) => ({ project: keepUnchanged(state.project, project) })),
    showProblem,
  );
  return { store, close };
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
