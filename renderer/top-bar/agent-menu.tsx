import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { agentStateMessages } from '#shared/messages/agents.ts';
import { topBarMessages } from '#shared/messages/top-bar.ts';
import { BillingLine } from '../agents/billing-line.tsx';
import { api } from '../connection/api.ts';
import { AgentIcon } from '../models/agent-icon.tsx';
import { ActionItem } from '../palette/action-controls.tsx';
import { useAgent, useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useRoleName } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Menu, MenuChoices, MenuSeparator } from '../ui/menu.tsx';

export function AgentMenu(): ReactNode {
  const t = useMessages(topBarMessages);
  const states = useMessages(agentStateMessages);
  const chatId = useChat((chat) => chat.id);
  const chatAgent = useChat((chat) => chat.agent);
  const { agent, role } = useChat((chat) => chat.active);
  const agents = useApp((app) => app.agents);
  const billing = useAgent(agent)?.billing;
  const label = t.agentOf(useRoleName()(role), agentName(agent));

  const options = agents.map(({ id, state }) => ({
    value: id,
    label: agentName(id),
    hint: state === 'ready' ? undefined : states[state],
    disabled: state === 'missing' || state === 'unlicensed',
  }));
  const trigger = (
    <Button small aria-label={label} title={label} className="max-w-48">
      <AgentIcon agent={agent} />
      <span className="truncate">{agentName(agent)}</span>
      <ChevronDown className="size-3.5 text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <div className="min-w-64 px-2 py-1.5">
        <p className="font-medium">{label}</p>
        <div className="text-xs text-muted">{billing && <BillingLine agent={agent} billing={billing} />}</div>
      </div>
      <MenuSeparator />
      <ActionItem name="roleTable" />
      <ActionItem name="routing" />
      <MenuSeparator />
      <MenuChoices
        label={t.chatAgent}
        value={chatAgent}
        options={options}
        onChange={(next) => attempt(api.chats.update({ chatId, agent: next }))}
      />
    </Menu>
  );
}
