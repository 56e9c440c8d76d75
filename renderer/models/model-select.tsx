import type { ReactNode } from 'react';
import { AUTO, type AgentId } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { findModel } from '#shared/routing/models.ts';
import { useAgent } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Select, type Option } from '../ui/select.tsx';

interface ChoiceSelectProps {
  label: string;
  agent: AgentId;
  value: string | undefined;
  /** The label of the option that chooses nothing. Without it there is no such option. */
  inherited?: string;
  onChange: (value: string | null) => void;
  quiet?: boolean;
  disabled?: boolean;
  className?: string;
}

/** Every model picker is this one, so that all of them disable what the plan lacks. */
export function ModelSelect({ agent, value, inherited, onChange, ...rest }: ChoiceSelectProps): ReactNode {
  const t = useMessages(commonMessages);
  const models = useAgent(agent)?.models ?? [];
  const options: Option[] = models.map((model) => ({
    value: model.id,
    label: model.unavailable ? `${model.name} ${t.notInPlan}` : model.name,
    hint: model.resolvedId,
    disabled: model.unavailable,
  }));
  return (
    <Select
      {...rest}
      value={value ? (findModel(models, value)?.id ?? value) : ''}
      options={inherited ? [{ value: '', label: inherited }, ...options] : options}
      onChange={(next) => onChange(next || null)}
    />
  );
}

/** Offers the levels that `model` announces, and shows «—» when it announces none. */
export function EffortSelect(props: ChoiceSelectProps & { model: string | undefined }): ReactNode {
  const { agent, model, value, inherited, onChange, ...rest } = props;
  const models = useAgent(agent)?.models ?? [];
  const levels = findModel(models, model ?? '')?.efforts ?? [];
  if (levels.length === 0) return <span className="px-2.5 text-muted">—</span>;
  const options: Option[] = [AUTO, ...levels].map((level) => ({ value: level, label: level }));
  return (
    <Select
      {...rest}
      value={value ?? (inherited ? '' : AUTO)}
      options={inherited ? [{ value: '', label: inherited }, ...options] : options}
      onChange={(next) => onChange(next || null)}
    />
  );
}
