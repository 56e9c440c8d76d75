import type { ReactNode } from 'react';
import { AUTO, type AgentId, type AgentStatus } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { profileMessages } from '#shared/messages/profiles.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import { routeText, type Profile, type ProfileRoute, type ProfileView } from '#shared/profiles.ts';
import { own } from '#shared/routing/route.ts';
import { changeChoice, type ChoiceChange } from '#shared/routing/rows.ts';
import { AgentSelect } from '../models/agent-select.tsx';
import { EffortSelect, ModelSelect } from '../models/model-select.tsx';
import { pickedModel } from '../models/selection-picker.tsx';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';

interface ProfileRoutesProps {
  profile: ProfileView;
  onChange: (change: Partial<Profile>) => void;
}

/** The team's roles first, then any others that the profile routes. */
export function ProfileRoutes({ profile, onChange }: ProfileRoutesProps): ReactNode {
  const t = useMessages(profileMessages);
  const common = useMessages(commonMessages);
  const team = useProject((project) => project.roles);
  const known = useProject((project) => project.library.roles);
  const readOnly = profile.starter !== undefined;
  const ids = new Set([...team.map((role) => role.id), ...(readOnly ? [] : Object.keys(profile.roles))]);
  const setRole = (id: string, route: ProfileRoute | undefined): void => {
    const others = Object.entries(profile.roles).filter(([role]) => role !== id);
    onChange({ roles: route ? { ...profile.roles, [id]: route } : Object.fromEntries(others) });
  };
  return (
    <div className="shrink-0 overflow-hidden rounded-lg border">
      <table aria-label={t.routes} className="w-full table-fixed text-left">
        <thead className="bg-hover/70 text-xs text-muted">
          <tr className="*:py-2 *:pr-2 *:font-medium">
            <th className="w-[30%] pl-3.5">{common.role}</th>
            <th className="w-39">{common.agent}</th>
            <th>{common.model}</th>
            <th className="w-27">{common.effort}</th>
          </tr>
        </thead>
        <tbody>
          <RouteRow
            name={t.orchestrator}
            hint={t.orchestratorHint}
            route={profile.orchestrator}
            readOnly={readOnly}
            onChange={(orchestrator) => onChange({ orchestrator })}
          />
          {[...ids].map((id) => (
            <RouteRow
              key={id}
              name={known.find((role) => role.id === id)?.name ?? id}
              route={own(profile.roles, id)}
              readOnly={readOnly}
              onChange={(route) => setRole(id, route)}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface RouteRowProps {
  name: string;
  hint?: string;
  route: ProfileRoute | undefined;
  readOnly: boolean;
  onChange: (route: ProfileRoute | undefined) => void;
}

function RouteRow({ name, hint, route = {}, readOnly, onChange }: RouteRowProps): ReactNode {
  const t = useMessages(roleTableMessages);
  const { unset } = useMessages(profileMessages);
  const agents = useApp((app) => app.agents);
  const { agent, model, effort } = route;
  const statusOf = (id: AgentId | undefined): AgentStatus | undefined => agents.find((status) => status.id === id);
  const change = (choice: ChoiceChange): void =>
    onChange({ agent, ...changeChoice(route, choice, statusOf(agent)?.models ?? []) });
  const spelled = routeText(route);
  return (
    <tr className="h-13 border-t *:pr-2">
      <th scope="row" className="pl-3.5 font-normal">
        <div className="truncate font-medium">{name}</div>
        <div title={spelled} className={`truncate text-xs text-muted ${spelled ? 'font-mono' : ''}`}>
          {spelled ?? hint}
        </div>
      </th>
      <td>
        <AgentSelect
          label={t.agentOf(name)}
          value={agent}
          inherited={{ label: unset }}
          disabled={readOnly}
          className={agent ? '' : 'text-muted'}
          onChange={(next) => {
            if (next !== (agent ?? null))
              onChange(next ? { agent: next, model: pickedModel(statusOf(next)) } : undefined);
          }}
        />
      </td>
      <td>
        {agent ? (
          <ModelSelect
            label={t.modelOf(name)}
            agent={agent}
            value={model}
            disabled={readOnly}
            onChange={(next) => change({ model: next })}
          />
        ) : (
          <span className="px-2.5 text-muted">—</span>
        )}
      </td>
      <td>
        {agent ? (
          <EffortSelect
            label={t.effortOf(name)}
            agent={agent}
            model={model}
            value={effort}
            disabled={readOnly}
            onChange={(next) => change({ effort: next === AUTO ? null : next })}
          />
        ) : (
          <span className="px-2.5 text-muted">{effort ?? '—'}</span>
        )}
      </td>
    </tr>
  );
}
