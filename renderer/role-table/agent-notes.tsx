import type { ReactNode } from 'react';
import { CLAUDE, CODEX, agentName, type AgentId } from '#shared/agents.ts';
import { BillingLine } from '../agents/billing-line.tsx';
import { OwnProviderQuestion } from '../agents/own-provider-question.tsx';
import { AgentIcon } from '../models/agent-icon.tsx';
import { AgentNotices } from '../models/agent-notices.tsx';
import { useApp } from '../state/app-store.ts';

const isProvider = (agent: AgentId): boolean => agent !== CLAUDE && agent !== CODEX;

/** What holds for all the rows of an agent, said once: its notices and who pays. */
export function AgentNotes({ agents }: { agents: readonly AgentId[] }): ReactNode {
  const used = useApp((app) => app.agents).filter((status) => agents.includes(status.id));
  return (
    <>
      {used.map((status) => (
        <AgentNotices key={status.id} status={status} />
      ))}
      {used.map((status) => !status.ownProvider?.choice && <OwnProviderQuestion key={status.id} agent={status} />)}
      <div className="flex flex-wrap gap-x-6 gap-y-1 px-1 text-xs text-muted empty:hidden">
        {used.map(
          ({ id, billing }) =>
            billing &&
            !isProvider(id) && (
              <div key={id} className="flex flex-wrap items-center gap-x-1.5">
                <AgentIcon agent={id} />
                <span className="font-medium text-soft">{agentName(id)}</span>
                <BillingLine agent={id} billing={billing} />
              </div>
            ),
        )}
      </div>
    </>
  );
}
