import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { agentName, type AgentId, type Billing } from '#shared/agents.ts';
import { agentMessages, agentStateMessages } from '#shared/messages/agents.ts';
import { wizardMessages } from '#shared/messages/wizard.ts';
import { AgentList } from '../agents/agent-list.tsx';
import { BillingLine } from '../agents/billing-line.tsx';
import { OwnProviderQuestion } from '../agents/own-provider-question.tsx';
import { AgentIcon } from '../models/agent-icon.tsx';
import { SelectionPicker } from '../models/selection-picker.tsx';
import { useProfileLabel } from '../profiles/profile-name.ts';
import { ProviderDialog } from '../settings/provider-dialog.tsx';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ChoiceCards } from '../ui/choice-cards.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { CheckField } from '../ui/field.tsx';
import type { Plan } from './use-plan.ts';

export function AgentStep({ plan }: { plan: Plan }): ReactNode {
  const t = useMessages(wizardMessages);
  const states = useMessages(agentStateMessages);
  const { addProvider } = useMessages(agentMessages);
  const [addingProvider, setAddingProvider] = useState(false);
  const { agent, documentation, answer } = plan;
  const { agents, profile } = plan.routing;
  const labelOf = useProfileLabel();
  const chosen = agents.find(({ id }) => id === agent);
  const providers = useApp((app) => app.providers);
  const readyDetail = (id: AgentId, billing?: Billing, location?: string): ReactNode => {
    if (providers.some(({ name }) => name === id)) return location;
    return billing ? <BillingLine agent={id} billing={billing} /> : states.ready;
  };
  const cards = agents.map(({ id, state, billing, location }) => ({
    value: id,
    label: agentName(id),
    icon: <AgentIcon agent={id} />,
    detail: state === 'ready' ? readyDetail(id, billing, location) : states[state],
    disabled: id !== agent && (state === 'missing' || state === 'unlicensed'),
  }));
  return (
    <>
      <ChoiceCards
        label={t.steps.agent}
        value={agent}
        cards={cards}
        className="grid-cols-2"
        onChange={(next) => answer({ agent: next })}
      />
      <Button variant="ghost" small className="-mt-1.5 self-start" onClick={() => setAddingProvider(true)}>
        <Plus />
        {addProvider}
      </Button>
      {addingProvider && (
        <ProviderDialog initial={{ name: '', baseUrl: '' }} onClose={() => setAddingProvider(false)} />
      )}
      {profile && <Callout>{t.globalProfile(labelOf(profile.name))}</Callout>}
      {agents.every(({ state }) => state === 'missing') && <Callout tone="warning">{t.noAgent}</Callout>}
      {chosen?.state === 'ready' && <OwnProviderQuestion agent={chosen} />}
      {plan.mode === 'adopt' && (
        <div className="flex flex-col gap-3 rounded-lg border px-3 py-2.5">
          <CheckField
            label={t.document}
            hint={t.documentHint}
            checked={documentation !== undefined}
            onChange={(wanted) => answer({ documentation: wanted ? { agent } : undefined })}
          />
          {documentation && (
            <SelectionPicker value={documentation} onChange={(next) => answer({ documentation: next })} />
          )}
        </div>
      )}
      <Disclosure summary={t.agentHelp} open={chosen?.state !== 'ready' && chosen?.state !== 'checking'}>
        <AgentList />
      </Disclosure>
    </>
  );
}
