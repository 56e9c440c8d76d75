import type { ReactNode } from 'react';
import { agentName, type AgentId, type AgentStatus } from '#shared/agents.ts';
import { agentStateMessages } from '#shared/messages/agents.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Select, type Option } from '../ui/select.tsx';
import { AgentIcon } from './agent-icon.tsx';

export function useInstalledAgents(): AgentStatus[] {
  return useApp((app) => app.agents).filter((agent) => agent.state !== 'missing');
}

interface AgentSelectProps {
  label: string;
  value: AgentId | undefined;
  /** The option that chooses nothing, and the agent that it leads to. */
  inherited?: { label: string; agent?: AgentId };
  onChange: (agent: AgentId | null) => void;
  disabled?: boolean;
  className?: string;
}

export function AgentSelect({ value, inherited, onChange, ...rest }: AgentSelectProps): ReactNode {
  const states = useMessages(agentStateMessages);
  const options: Option[] = useInstalledAgents().map(({ id, state }) => ({
    value: id,
    label: agentName(id),
    hint: state === 'ready' ? undefined : states[state],
  }));
  if (value && !options.some((option) => option.value === value)) {
    options.push({ value, label: agentName(value), hint: states.missing, disabled: true });
  }
  const shown = value ?? inherited?.agent;
  return (
    <Select
      {...rest}
      icon={shown && <AgentIcon agent={shown} />}
      value={value ?? ''}
      options={inherited ? [{ value: '', label: inherited.label }, ...options] : options}
      onChange={(next) => onChange(next || null)}
    />
  );
}
