import { agentName } from '#shared/agents.ts';
import type { Api } from '#shared/contract/contract.ts';
import { agentStateMessages } from '#shared/messages/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { routingMessages } from '#shared/messages/routing.ts';
import type { Layer } from '#shared/routing/route.ts';
import { sameModelReviews } from '#shared/routing/same-model.ts';
import type { ProjectView } from '#shared/views.ts';
import { withCore } from './client.ts';
import { language } from './language.ts';
import { columns, say, sayJson, shellWord, t, warn, worded } from './output.ts';
import { requireProject } from './project.ts';
import { UsageError } from './usage.ts';

export interface RowOptions {
  agent?: string;
  model?: string;
  effort?: string;
  json?: boolean;
}

export function showRoles(folder: string, { json }: { json?: boolean }): Promise<void> {
  return withCore(async (api) => (json ? printJson : printRoutes)(api, await requireProject(api, folder)));
}

export function setRole(folder: string, role: string, { agent, model, effort, json }: RowOptions): Promise<void> {
  if ((agent ?? model ?? effort) === undefined) throw new UsageError(t.nothingToSet);
  const unless = (clears: string, value?: string): string | null | undefined =>
    value?.toLowerCase() === clears ? null : value;
  return withCore(async (api) => {
    const project = await requireProject(api, folder);
    await api.routing.setRow({
      projectId: project.id,
      role,
      agent: unless('project', agent),
      model: unless('default', model),
      effort: unless('default', effort),
    });
    await (json ? printJson : printRoutes)(api, project);
  });
}

async function printJson(api: Api, project: ProjectView): Promise<void> {
  const routes = await api.routing.effective({ projectId: project.id });
  sayJson(
    routes.map((route) => ({
      ...route,
      model: route.model ?? null,
      notices: route.notices.map((notice) => ({ ...notice, text: worded(notice) })),
    })),
    2,
  );
}

export async function printRoutes(api: Api, { id, team, roles, pinnedProfile }: ProjectView): Promise<void> {
  const common = commonMessages[language];
  const routing = routingMessages[language];
  const routes = await api.routing.effective({ projectId: id });
  const { agents, activeProfile } = await api.app.get({});
  const chosen = (value: string, layer: Layer): string => `${value} (${t.layers[layer]})`;
  const hasAnswers = routes.some(({ answeredBy }) => answeredBy);
  const [header, ...lines] = columns([
    [common.role, common.agent, common.model, common.effort, hasAnswers ? routing.lastAnswered : ''],
    ...routes.map(({ role, agent, model, effort, layers, answeredBy = '' }) => [
      role,
      chosen(agentName(agent), layers.agent),
      model ? chosen(model, layers.model) : '—',
      chosen(effort, layers.effort),
      answeredBy,
    ]),
  ]);
  if (pinnedProfile) say(t.pinnedProfile(pinnedProfile));
  else if (activeProfile) say(t.activeProfile(activeProfile));
  say(header, 'bold');
  for (const line of lines) say(line);

  const nameOf = (role: string): string => routes.find((route) => route.role === role)?.name ?? role;
  const notes = routes.flatMap(({ notices }) => notices.map(worded));
  for (const { role, checks, alternative } of sameModelReviews(team, roles, routes, agents)) {
    if (!alternative) continue;
    const command = `relevo roles set ${role} --agent ${shellWord(alternative.agent)} --model ${shellWord(alternative.id)}`;
    notes.push(`${routing.sameModel(nameOf(role), nameOf(checks))}\n  ${command}`);
  }
  if (notes.length > 0) say(`\n${notes.join('\n')}`);
  for (const { id: agent, state, notices } of agents) {
    if (state === 'ready' || !routes.some(({ assignedAgent }) => assignedAgent === agent)) continue;
    warn(notices[0] ?? `${agentName(agent)}: ${agentStateMessages[language][state]}`);
  }
}
