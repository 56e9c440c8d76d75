import type { ReactNode } from 'react';
import { agentName, type AgentStatus } from '#shared/agents.ts';
import { Callout } from '../ui/callout.tsx';

/** What to know before choosing among an agent's models, such as an unknown plan or an old list. */
export function AgentNotices({ status }: { status: AgentStatus }): ReactNode {
  return (
    <>
      {status.modelsStale && <Callout notice={{ code: 'modelsStale', agent: agentName(status.id) }} />}
      {status.notices.map((notice) => (
        <Callout key={JSON.stringify(notice)} notice={notice} />
      ))}
    </>
  );
}
