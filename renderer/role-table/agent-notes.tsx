import type { ReactNode } from 'react';
import { agentName, type AgentId } from '#shared/agents.ts';
import { BillingLine } from '../agents/billing-line.tsx';
import { OwnProviderQuestion } from '../agents/own-provider-question.tsx';
import { AgentIcon } from '../models/agent-icon.tsx';
import { useApp } from '../state/app-store.ts';
import { Callout } from '../ui/callout.tsx';

/** What holds for all the rows of an agent, said once: its notices and who pays. */
export function AgentNotes({ agents }: { agents: readonly AgentId[] }): ReactNode {
  const used = useApp((app) => app.agents).filter((status) => agents.includes(status.id));
  return (
    <>
      {used.flatMap(({ id, notices }) =>
        notices.map((notice) => <Callout key={`${id} ${JSON.stringify(notice)}`} notice={notice} />),
      )}
      {used.map((status) => !status.ownProvider?.choice && <OwnProviderQuestion key={status.id} agent={status} />)}
      <div className="flex flex-wrap gap-x-6 gap-y-1 px-1 text-xs text-muted empty:hidden">
        {used.map(
          ({ id, billing }) =>
            billing && (
              <div key={id} className="flex flex-wrap items-center gap-x-1.5">
                <AgentIcon agent={id} />
                <span className="font-medium text-soft">{agentName(id)}</span>
                <BillingLine billing={billing} />
              </div>
            ),
        )}
      </div>
    </>
  );
}
