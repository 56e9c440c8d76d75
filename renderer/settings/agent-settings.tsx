import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { settingsMessages } from '#shared/messages/settings.ts';
import { AgentList } from '../agents/agent-list.tsx';
import { api } from '../connection/api.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { SavedField } from './saved-field.tsx';

export function AgentSettings(): ReactNode {
  const t = useMessages(settingsMessages);
  const paths = useApp((app) => app.preferences.agentPaths);
  return (
    <>
      <AgentList />
      {(['claude', 'codex'] as const).map((agent) => (
        <SavedField
          key={agent}
          label={t.pathOf(agentName(agent))}
          placeholder={t.pathPlaceholder}
          value={paths[agent]}
          save={(path) => api.app.setPreferences({ agentPaths: { ...paths, [agent]: path } })}
        />
      ))}
    </>
  );
}
