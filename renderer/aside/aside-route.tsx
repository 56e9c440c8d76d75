import type { ReactNode } from 'react';
import { asideMessages } from '#shared/messages/aside.ts';
import { own } from '#shared/routing/route.ts';
import { api } from '../connection/api.ts';
import { AgentSelect } from '../models/agent-select.tsx';
import { EffortSelect, ModelSelect } from '../models/model-select.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Select } from '../ui/select.tsx';

/** Its own agent, and who answers there: a role or a bare model. */
export function AsideRoute(): ReactNode {
  const t = useMessages(asideMessages);
  const chatId = useChat((chat) => chat.id);
  const agent = useChat((chat) => chat.agent);
  const role = useChat((chat) => chat.aside?.role);
  const roles = useProject((project) => project.roles);
  return (
    <div className="grid grid-cols-2 gap-2 border-b px-3 pb-3">
      <AgentSelect
        label={t.agent}
        value={agent}
        onChange={(next) => next && attempt(api.chats.update({ chatId, agent: next }))}
      />
      <Select
        label={t.answers}
        value={role ?? ''}
        options={[{ value: '', label: t.withModel }, ...roles.map(({ id, name }) => ({ value: id, label: name }))]}
        onChange={(next) => attempt(api.chats.update({ chatId, talkTo: next || null }))}
      />
    </div>
  );
}

/** A role brings its model for that agent. Without one, the model is chosen here. */
export function AsideModel(): ReactNode {
  const t = useMessages(asideMessages);
  const chatId = useChat((chat) => chat.id);
  const agent = useChat((chat) => chat.agent);
  const role = useChat((chat) => chat.aside?.role);
  const active = useChat((chat) => chat.active);
  const choice = useChat((chat) => own(chat.topBar, chat.agent));
  if (role) return <span className="truncate px-2 text-muted">{active.modelName}</span>;
  const model = choice?.model ?? active.model;
  const change = (to: { model?: string | null; effort?: string | null }): void =>
    attempt(api.chats.update({ chatId, topBar: { agent, ...to } }));
  return (
    <>
      <ModelSelect quiet label={t.model} agent={agent} value={model} onChange={(next) => change({ model: next })} />
      <EffortSelect
        quiet
        label={t.effort}
        className="shrink-0"
        agent={agent}
        model={model}
        value={choice?.effort}
        onChange={(effort) => change({ effort })}
      />
    </>
  );
}
