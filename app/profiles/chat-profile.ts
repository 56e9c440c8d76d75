import { AUTO } from '#shared/agents.ts';
import type { Profile, ProfileRoute } from '#shared/profiles.ts';
import { withOrchestrator } from '#shared/routing/orchestrator.ts';
import { own, resolveRoute } from '#shared/routing/route.ts';
import { withoutRoles } from '#shared/routing/rows.ts';
import { routingInputs } from '../chat/chat-routes.ts';
import type { Chat } from '../chat/chat.ts';
import { requireRoleModels } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';

/** See the contract's `profiles.apply`. The running turn keeps the route that it started with. */
export async function applyProfile(
  services: Services,
  chat: Chat,
  name: string | null,
  rows: 'clear' | 'keep' | undefined,
): Promise<{ overriddenBy: string[] }> {
  if (name === null) {
    chat.update({ profile: undefined });
    return { overriddenBy: [] };
  }
  const profile = await services.profiles.usable(name);
  const { project } = chat;
  const { roles, rows: table } = project.config;
  const overriddenBy = roles.map(({ id }) => id).filter((id) => own(profile.roles, id) && own(table, id));
  if (overriddenBy.length > 0 && !rows) return { overriddenBy };

  const before = chat.state;
  chat.update({ profile, ...withOrchestrator(before, profile.orchestrator) });
  try {
    if (rows === 'clear' && overriddenBy.length > 0) {
      if (overriddenBy.some((id) => own(table, id)?.agent)) requireRoleModels(services);
      project.changeRows((current) => withoutRoles(current, overriddenBy));
    }
  } catch (error) {
    chat.update({ profile: before.profile, agent: before.agent, topBar: before.topBar });
    throw error;
  }
  return { overriddenBy: [] };
}

/** The routes that the chat was given, even where an agent that is signed out has a stand-in for now. */
export function profileOfChat(services: Services, chat: Chat, name: string): Profile {
  const inputs = routingInputs(services, chat.project, chat.state);
  const routeOf = (role: { id: string; name: string; model?: string }, forced?: string): ProfileRoute => {
    const { agent, model, effort } = resolveRoute(role, inputs, forced ?? resolveRoute(role, inputs).assignedAgent);
    return model ? { agent, model, ...(effort !== AUTO && { effort }) } : {};
  };
  return {
    name,
    orchestrator: routeOf({ id: '', name: '' }, chat.state.agent),
    roles: Object.fromEntries(chat.project.config.roles.map((role) => [role.id, routeOf(role)])),
  };
}
