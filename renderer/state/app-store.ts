import { create } from 'zustand';
import type { AgentId, AgentStatus } from '#shared/agents.ts';
import type { AppView } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { watch } from '../connection/watch.ts';
import { keepUnchanged } from './keep-unchanged.ts';
import { showProblem } from './toast-store.ts';

export const appStore = create<{ app?: AppView }>(() => ({}));

export function watchApp(): () => void {
  return watch(
    (options) => api.app.watch({}, options),
    (app) => appStore.setState((state) => ({ app: keepUnchanged(state.app, app) })),
    showProblem,
  );
}

/** The shell renders nothing that calls this until the first view has arrived. */
export function useApp<Selected>(select: (app: AppView) => Selected): Selected {
  return appStore(({ app }) => {
    if (!app) throw new Error('The app has not loaded');
    return select(app);
  });
}

export function useAgent(id: AgentId): AgentStatus | undefined {
  return useApp((app) => app.agents.find((agent) => agent.id === id));
}
