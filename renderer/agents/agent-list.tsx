import { Plus, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { agentMessages } from '#shared/messages/agents.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { AgentCard } from './agent-card.tsx';

/** @param onAddProvider Left out inside a dialog, which opening the settings would close. */
export function AgentList({ onAddProvider }: { onAddProvider?: () => void }): ReactNode {
  const t = useMessages(agentMessages);
  const agents = useApp((app) => app.agents);
  const { run, busy, problem } = useCall();
  return (
    <div>
      <ul aria-label={t.agents} className="divide-y rounded-xl border">
        {agents.map((agent) => (
          <AgentCard key={agent.id} agent={agent} />
        ))}
      </ul>
      {problem && <Callout tone="problem" notice={problem} className="mt-2" />}
      <div className="mt-2 flex flex-wrap justify-between gap-2">
        <Button variant="ghost" small onClick={() => run(() => api.app.refreshAgents({}))}>
          <RefreshCw className={busy ? 'animate-spin' : ''} />
          {t.checkAgain}
        </Button>
        {onAddProvider && (
          <Button variant="ghost" small onClick={onAddProvider}>
            <Plus />
            {t.addProvider}
          </Button>
        )}
      </div>
    </div>
  );
}
