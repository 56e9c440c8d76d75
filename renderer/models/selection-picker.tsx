import type { ReactNode } from 'react';
import { agentName, type AgentId, type AgentStatus } from '#shared/agents.ts';
import type { Selection } from '#shared/contract/procedure.ts';
import { agentStateMessages } from '#shared/messages/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import { alternativeTo, defaultModel, findModel } from '#shared/routing/models.ts';
import type { Choice } from '#shared/routing/route.ts';
import { changeChoice, type ChoiceChange } from '#shared/routing/rows.ts';
import { useAgent } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Callout } from '../ui/callout.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { AgentNotices } from './agent-notices.tsx';
import { AgentSelect } from './agent-select.tsx';
import { EffortSelect, ModelSelect } from './model-select.tsx';

/** What the user has picked so far. Without a model, it is the agent's default. */
export interface Picked extends Choice {
  agent: AgentId;
}

/** The model that is picked, or else the default, or the nearest to it that the plan has. */
export function pickedModel(status: AgentStatus | undefined, model?: string): string | undefined {
  const models = status?.models ?? [];
  const wanted = findModel(models, model ?? '') ?? defaultModel(models);
  return wanted?.unavailable ? alternativeTo(models, wanted.id)?.id : wanted?.id;
}

/** Undefined while the picked agent cannot answer. `SelectionPicker` says why. */
export function useSelection(picked: Picked): Selection | undefined {
  const status = useAgent(picked.agent);
  const model = pickedModel(status, picked.model);
  return model && status?.state === 'ready' ? { ...picked, model } : undefined;
}

/** An agent, a model and an effort for work that is no role's turn. */
export function SelectionPicker({ value, onChange }: { value: Picked; onChange: (value: Picked) => void }): ReactNode {
  const t = useMessages(commonMessages);
  const { agent } = value;
  const status = useAgent(agent);
  const state = status?.state ?? 'missing';
  const model = pickedModel(status, value.model);
  const change = (choice: ChoiceChange): void =>
    onChange({ agent, ...changeChoice(value, choice, status?.models ?? []) });
  return (
    <div className="flex flex-col gap-2">
      <div className="grid grid-cols-[3fr_3fr_2fr] gap-2">
        <Labelled label={t.agent}>
          <AgentSelect label={t.agent} value={agent} onChange={(next) => next && onChange({ agent: next })} />
        </Labelled>
        <Labelled label={t.model}>
          <ModelSelect label={t.model} agent={agent} value={model} onChange={(next) => change({ model: next })} />
        </Labelled>
        <Labelled label={t.effort}>
          <EffortSelect
            label={t.effort}
            agent={agent}
            model={model}
            value={value.effort}
            onChange={(effort) => change({ effort })}
          />
        </Labelled>
      </div>
      {state !== 'ready' && state !== 'checking' && <AgentUnusable agent={agent} state={state} />}
      {status?.state === 'ready' && <AgentNotices status={status} />}
    </div>
  );
}

function AgentUnusable({ agent, state }: { agent: AgentId; state: AgentStatus['state'] }): ReactNode {
  const t = useMessages(roleTableMessages);
  const states = useMessages(agentStateMessages);
  return <Callout tone="warning">{t.agentUnusable(agentName(agent), states[state])}</Callout>;
}
