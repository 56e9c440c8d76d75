import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { topBarMessages } from '#shared/messages/top-bar.ts';
import { defaultModel, findModel } from '#shared/routing/models.ts';
import { own } from '#shared/routing/route.ts';
import type { ChoiceChange } from '#shared/routing/rows.ts';
import { api } from '../connection/api.ts';
import { EffortSelect, ModelSelect } from '../models/model-select.tsx';
import { useAgent } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';

/** The top bar's choice. It is for the chat's agent, whichever agent the active role has. */
export function ProjectModel(): ReactNode {
  const t = useMessages(topBarMessages);
  const common = useMessages(commonMessages);
  const chatId = useChat((chat) => chat.id);
  const agent = useChat((chat) => chat.agent);
  const choice = useChat((chat) => own(chat.topBar, chat.agent));
  const models = useAgent(agent)?.models ?? [];
  const fallback = defaultModel(models);
  const model = choice?.model ? findModel(models, choice.model) : fallback;
  const change = (next: ChoiceChange): void => attempt(api.chats.update({ chatId, topBar: { agent, ...next } }));
  return (
    <div title={t.modelScope(agentName(agent))} className="flex min-w-0 items-center gap-1">
      <span aria-hidden className="hidden shrink-0 text-muted @5xl:inline">
        {t.projectModel}
      </span>
      <ModelSelect
        quiet
        label={t.projectModel}
        agent={agent}
        value={choice?.model}
        inherited={fallback ? common.appDefault(fallback.name) : t.appDefault}
        onChange={(next) => change({ model: next })}
      />
      {model && model.efforts.length > 0 && (
        <EffortSelect
          quiet
          label={t.projectEffort}
          agent={agent}
          model={model.id}
          value={choice?.effort}
          className="shrink-0"
          onChange={(effort) => change({ effort })}
        />
      )}
    </div>
  );
}
