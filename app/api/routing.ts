import { CLAUDE } from '#shared/agents.ts';
import { idFrom } from '#shared/ids.ts';
import { own, resolveRoute } from '#shared/routing/route.ts';
import { propose, withoutRoles } from '#shared/routing/rows.ts';
import { profileInForce, requireRoutable, routeOf, routingInputs } from '../chat/chat-routes.ts';
import { newChatState, projectTopBar } from '../chat/chat-state.ts';
import { skillsOf } from '../chat/turn-plan.ts';
import { applyProfile, profileOfChat } from '../profiles/chat-profile.ts';
import { profileText } from '../profiles/profile-format.ts';
import { PIN_FILE } from '../projects/config-files.ts';
import { changeRow } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';
import { api } from './implement.ts';
import type { Handlers } from './router.ts';

export function routingHandlers(services: Services): Handlers<'routing' | 'profiles'> {
  const { projects, chats, agents, profiles, licence, database } = services;
  return {
    routing: {
      effective: api.routing.effective.handler(async ({ input }) => {
        const project = projects.get(input.projectId);
        requireRoutable(services, project, input.chatId ? chats.get(input.chatId).state : {});
        const { roles } = project.config;
        const routes = (): ReturnType<typeof resolveRoute>[] => {
          const state = input.chatId ? chats.get(input.chatId).state : newChatState(services, project);
          const inputs = routingInputs(services, project, state);
          return roles.map((role) => resolveRoute(role, inputs));
        };
        await agents.inspect(
          'to-list',
          routes().flatMap(({ agent, assignedAgent }) => [agent, assignedAgent]),
        );
        const latest = input.chatId ?? chats.of(project.id).find(({ title }) => title)?.id;
        const answeredBy = latest ? chats.get(latest).state.answeredBy : {};
        return routes().map((route, index) => ({
          ...route,
          name: roles[index]?.name ?? route.role,
          answeredBy: own(answeredBy, route.role),
        }));
      }),
      setAgent: api.routing.setAgent.handler(({ input }) =>
        changeRow(services, projects.get(input.projectId), input.role, input),
      ),
      setChoice: api.routing.setChoice.handler(({ input: { projectId, chatId, role, agent, ...choice } }) =>
        changeRow(
          services,
          projects.get(projectId),
          role,
          { choice, choiceAgent: agent },
          chatId ? chats.get(chatId).state : undefined,
        ),
      ),
      setRow: api.routing.setRow.handler(({ input: { projectId, role, agent, ...choice } }) => {
        const chooses = choice.model !== undefined || choice.effort !== undefined;
        return changeRow(services, projects.get(projectId), role, { agent, choice: chooses ? choice : undefined });
      }),
      propose: api.routing.propose.handler(async ({ input }) => {
        const chat = chats.get(input.chatId);
        await agents.inspect('to-run', [CLAUDE]);
        const { roles, rows } = chat.project.config;
        const onClaude = roles.filter((role) => routeOf(services, chat, role).assignedAgent === CLAUDE);
        const { models } = agents.status(CLAUDE);
        chat.project.changeRows((current) => propose(current, onClaude, models).rows);
        return propose(rows, onClaude, models).notices;
      }),
      reset: api.routing.reset.handler(({ input }) => {
        const chat = chats.get(input.chatId);
        const { project } = chat;
        const ids = project.config.roles.map(({ id }) => id);
        project.changeRows((rows) => {
          // Without the licensed feature, the agents are not the user's to change.
          const locked = licence.roleModels ? [] : ids.filter((id) => own(rows, id)?.agent);
          return {
            ...withoutRoles(rows, ids),
            ...Object.fromEntries(locked.map((id) => [id, { agent: rows[id]?.agent, choices: {} }])),
          };
        });
        const movedTopBar = profileInForce(services, project, chat.state)?.profile.orchestrator;
        chat.update({
          ...(movedTopBar && projectTopBar(services, project)),
          profile: profileInForce(services, project, {}) ? null : undefined,
        });
      }),
      skillWarnings: api.routing.skillWarnings.handler(async ({ input }) => {
        const chat = chats.get(input.chatId);
        const warnings = chat.project.config.roles.map(async (role) => {
          const { warning } = await skillsOf(services, chat, role, routeOf(services, chat, role), 'again-if-missing');
          return warning ? [[role.id, warning] as const] : [];
        });
        return Object.fromEntries((await Promise.all(warnings)).flat());
      }),
    },
    profiles: {
      save: api.profiles.save.handler(({ input }) => profiles.save(input.profile, input.replaces)),
      saveFromChat: api.profiles.saveFromChat.handler(({ input }) =>
        profiles.save(profileOfChat(services, chats.get(input.chatId), input.name)),
      ),
      remove: api.profiles.remove.handler(({ input }) => profiles.remove(input.name)),
      activate: api.profiles.activate.handler(({ input }) => profiles.activate(input.name)),
      pin: api.profiles.pin.handler(async ({ input }) => {
        const text =
          input.name === null
            ? undefined
            : profileText({ ...(await profiles.usable(input.name)), orchestrator: undefined });
        projects.get(input.projectId).writeConfig(PIN_FILE, text);
      }),
      apply: api.profiles.apply.handler(({ input }) => {
        database.catchUp();
        return applyProfile(services, chats.get(input.chatId), input.name, input.rows);
      }),
      import: api.profiles.import.handler(({ input }) => profiles.import(input)),
      export: api.profiles.export.handler(async ({ input }) => {
        await agents.inspect('to-list');
        const profile = profiles.find(input.name);
        return { name: `${idFrom(profile.name) || 'profile'}.json`, text: profileText(profile) };
      }),
    },
  };
}
