import type { InferContractRouterInputs } from '@orpc/contract';
import type { AgentId } from '#shared/agents.ts';
import type { contract } from '#shared/contract/contract.ts';
import { defaultModel } from '#shared/routing/models.ts';
import { own } from '#shared/routing/route.ts';
import { changeChoice, type ChoiceChange } from '#shared/routing/rows.ts';
import { checkEffort, checkModel, findRole } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';
import type { Chat } from './chat.ts';

type Settings = InferContractRouterInputs<typeof contract>['chats']['update'];

export async function changeSettings(services: Services, chat: Chat, settings: Settings): Promise<void> {
  const { agents, database } = services;
  const { title, archived, agent, topBar, mode, unattended, budget, talkTo, resumeAt, thisChatOnly } = settings;
  const chatAgent = agent && agents.idOf(agent);
  const addressed = talkTo ? findRole(chat.project, talkTo).id : undefined;
  const barAgent = topBar && agents.idOf(topBar.agent);
  if (topBar && barAgent) {
    if (agents.status(barAgent).models.length === 0) await agents.inspect('to-list', [barAgent]);
    changeTopBar(services, chat, barAgent, topBar);
  }
  database.transaction(() => {
    chat.update({
      ...(chatAgent && { agent: chatAgent }),
      ...(mode && { mode }),
      // Going back to asking means being asked again.
      ...(mode === 'ask' && chat.state.mode !== 'ask' && { allowed: [] }),
      ...(unattended !== undefined && { unattended }),
      ...(budget !== undefined && { budget: budget ?? undefined, budgetWaivedIn: undefined }),
      ...(talkTo !== undefined && { talkTo: addressed }),
    });
    chat.setRow({ title, resumeAt, archived: archived === undefined ? undefined : Number(archived) });
    if (chat.isAside || thisChatOnly) return;
    // Only what was changed here: the rest of the top bar may be a profile's, which is this chat's alone.
    const { project } = chat;
    if (chatAgent) project.update({ agent: chatAgent });
    if (barAgent)
      project.update({ topBar: { ...project.state.topBar, [barAgent]: chat.state.topBar[barAgent] ?? {} } });
  });
}

export function changeTopBar({ agents }: Services, chat: Chat, agent: AgentId, change: ChoiceChange): void {
  const status = agents.status(agent);
  const { topBar } = chat.state;
  const withModel = changeChoice(own(topBar, agent), { model: checkModel(status, change.model) }, status.models);
  const effort = checkEffort(status, withModel.model ?? defaultModel(status.models)?.id, change.effort);
  chat.update({ topBar: { ...topBar, [agent]: changeChoice(withModel, { effort }, status.models) } });
}
