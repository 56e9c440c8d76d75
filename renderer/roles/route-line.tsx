import type { ReactNode } from 'react';
import { AUTO, agentName } from '#shared/agents.ts';
import type { Route } from '#shared/routing/route.ts';
import { AgentIcon } from '../models/agent-icon.tsx';

export function RouteLine({ route: { agent, modelName, effort } }: { route: Route }): ReactNode {
  const text = [agentName(agent), modelName, effort !== AUTO && effort].filter(Boolean).join(' · ');
  return (
    <p title={text} className="flex items-center gap-1.5 text-soft">
      <AgentIcon agent={agent} />
      <span className="truncate">{text}</span>
    </p>
  );
}
