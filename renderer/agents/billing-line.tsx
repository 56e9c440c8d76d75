import type { ReactNode } from 'react';
import type { AgentId, Billing } from '#shared/agents.ts';
import { agentMessages } from '#shared/messages/agents.ts';
import { useMessages } from '../state/language.ts';

/** Who pays. A stray API key replaces a subscription without a word from the agent, so that case stands out. */
export function BillingLine({ agent, billing }: { agent: AgentId; billing: Billing }): ReactNode {
  const t = useMessages(agentMessages);
  if (billing.kind === 'third-party') return billing.name !== agent && <p>{t.thirdParty(billing.name)}</p>;
  if (billing.kind === 'subscription') {
    return <p>{t.subscription(billing.plan?.replace(/^./, (initial) => initial.toUpperCase()))}</p>;
  }
  return (
    <>
      <p>{t.apiKey(billing.source)}</p>
      {billing.replacesSubscription && <p className="text-warning">{t.replacesSubscription}</p>}
    </>
  );
}
