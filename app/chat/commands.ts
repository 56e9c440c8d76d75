import { AUTO, agentName, type ModelCapabilities } from '#shared/agents.ts';
import type { CommandName } from '#shared/commands.ts';
import { NoticeError, noticeOf, type Notice } from '#shared/notices/notice.ts';
import { findModel } from '#shared/routing/models.ts';
import type { ChoiceChange } from '#shared/routing/rows.ts';
import type { Role } from '#shared/teams.ts';
import { changeRow } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';
import { ASIDE_ROLE, routeOf, selectionOf } from './chat-routes.ts';
import { changeTopBar } from './chat-settings.ts';
import { contextOf } from './chat-view.ts';
import type { Chat } from './chat.ts';

type Command = (services: Services, chat: Chat, role: Role, argument: string) => Promise<Notice[]>;

const CAPABILITIES: (keyof ModelCapabilities)[] = ['tools', 'vision', 'thinking', 'efforts', 'window', 'maximumWindow'];

const commands: Record<CommandName, Command> = {
  async models(services, chat, role) {
    const { agent } = routeOf(services, chat, role);
    await services.agents.inspect('if-stale', [agent]);
    const { model: current } = routeOf(services, chat, role);
    const { models, notices } = services.agents.status(agent);
    if (models.length === 0) return [{ code: 'noModels', agent: agentName(agent) }, ...notices];
    return models.map(({ id, name, unavailable }) => ({
      code: 'modelLine',
      id,
      name,
      current: id === current,
      unavailable: unavailable === true,
    }));
  },

  async model(services, chat, role, argument) {
    if (!argument) return commands.models(services, chat, role, '');
    return choose(services, chat, role, { model: argument, effort: AUTO });
  },

  async effort(services, chat, role, argument) {
    if (argument) return choose(services, chat, role, { effort: argument });
    const route = routeOf(services, chat, role);
    const levels = findModel(services.agents.status(route.agent).models, route.model ?? '')?.efforts ?? [];
    return [{ code: 'effortLine', effort: route.effort, model: route.modelName ?? '', known: [AUTO, ...levels] }];
  },

  async provider(services, chat, role, argument) {
    const { agents } = services;
    if (!argument) return [{ code: 'agentsLine', current: routeOf(services, chat, role).agent, known: agents.ids }];
    const agent = agents.idOf(argument);
    await agents.inspect('to-run', [agent]);
    selectionOf(services, {
      agent,
      model: agents.status(agent).models.find((model) => !model.unavailable)?.id,
      effort: AUTO,
    });
    if (chat.isAside) chat.update({ agent });
    else await changeRow(services, chat.project, role.id, { agent });
    return changed(services, chat, role);
  },

  async capabilities(services, chat, role, argument) {
    const { agent } = routeOf(services, chat, role);
    if (argument.toLowerCase() === 'refresh') await services.agents.inspect('always', [agent]);
    const { capabilities } = selectionOf(services, routeOf(services, chat, role)).model;
    const lines = CAPABILITIES.map((name): Notice => ({
      code: 'capabilityLine',
      name,
      capability: capabilities[name],
    }));
    return [routeLine(services, chat, role), ...lines];
  },

  async context(services, chat, role) {
    const { used, window } = contextOf(services, chat, role, routeOf(services, chat, role));
    return [
      routeLine(services, chat, role),
      window ? { code: 'contextLines', used, window } : { code: 'contextUnknown' },
    ];
  },
};

/** Runs one of Relevo's slash commands for a role, and leaves its answer in the chat. A refusal changes nothing. */
export async function runCommand(
  services: Services,
  chat: Chat,
  role: Role,
  name: CommandName,
  argument: string,
): Promise<void> {
  const text = `/${name} ${argument}`.trim();
  try {
    await services.agents.inspect('to-list', [routeOf(services, chat, role).agent]);
    chat.transcript.append({ kind: 'command', text, lines: await commands[name](services, chat, role, argument) });
  } catch (error) {
    chat.transcript.append({ kind: 'command', text, lines: [noticeOf(error)], failed: true });
  }
  chat.setRow({ updatedAt: Date.now() });
}

async function choose(services: Services, chat: Chat, role: Role, choice: ChoiceChange): Promise<Notice[]> {
  const { agent } = routeOf(services, chat, role);
  if (role === ASIDE_ROLE) changeTopBar(services, chat, agent, choice);
  else if (chat.isAside) throw new NoticeError({ code: 'asideRouteFixed' });
  else await changeRow(services, chat.project, role.id, { choice, choiceAgent: agent }, chat.state);
  return changed(services, chat, role);
}

function changed(services: Services, chat: Chat, role: Role): Notice[] {
  return [routeLine(services, chat, role), ...(chat.run ? [{ code: 'appliesNextTurn' } as const] : [])];
}

function routeLine(services: Services, chat: Chat, role: Role): Notice {
  const { agent, modelName = '', effort } = routeOf(services, chat, role);
  return { code: 'routeLine', role: role.name, agent: agentName(agent), model: modelName, effort };
}
