import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { AUTO, agentName, type AgentId } from '#shared/agents.ts';
import { translated } from '#shared/messages/built-ins.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { own, type Layer, type Route, type Row } from '#shared/routing/route.ts';
import type { ChoiceChange } from '#shared/routing/rows.ts';
import type { Origin, Role } from '#shared/teams.ts';
import { AgentSelect } from '../models/agent-select.tsx';
import { EffortSelect, ModelSelect } from '../models/model-select.tsx';
import { pickedModel } from '../models/selection-picker.tsx';
import { useAgent } from '../state/app-store.ts';
import { useLanguage, useMessages, useNoticeText } from '../state/language.ts';
import { RoleMark } from './role-mark.tsx';

/** One role in the table: what it shows, and how it is changed. */
export interface RoleLine {
  role: Role & { origin?: Origin };
  row: Row | undefined;
  route: Route;
  /** The route on `route.assignedAgent` if the row chose no model and no effort. */
  inherited: Route;
  /** The name of the profile in force. */
  profile: string | undefined;
  notices: Notice[];
  /** For `route.assignedAgent`. */
  onChoice: (change: ChoiceChange) => void;
  /** Absent when the agent cannot be changed. */
  onAgent?: (agent: AgentId | null) => void;
}

/** Those of Proponer's notices that belong in this role's row. */
export function noticesAbout(role: Role, notices: readonly Notice[]): Notice[] {
  return notices.filter((notice) => 'role' in notice && notice.role === role.name);
}

/** What the user chose stands out from what is inherited. */
const look = (chosen: unknown): string => (chosen ? 'font-medium' : 'text-muted');

function useInheritedLabel({ profile }: RoleLine): (layer: Layer, value: string, plain?: string) => string {
  const t = useMessages(roleTableMessages);
  // A profile's name may be too long for the cell, so there the value goes first.
  return (layer, value, plain = t.byDefault) =>
    layer === 'profile' && profile ? `${value} · ${t.byProfile(profile)}` : t.resolved(plain, value);
}

/** @param narrow There is no room for the description, so it shows the kind of work, which Proponer goes by. */
export function RoleCell({
  role,
  index,
  narrow,
}: {
  role: RoleLine['role'];
  index: number;
  narrow: boolean;
}): ReactNode {
  const t = useMessages(roleTableMessages);
  const { description } = translated(role, useLanguage());
  return (
    <div className="flex items-center gap-2.5">
      <RoleMark index={index} />
      <div className="min-w-0">
        <div className="truncate font-medium">{role.name}</div>
        <div className="truncate text-xs font-normal text-muted" title={description}>
          {narrow ? t.focuses[role.focus] : description}
        </div>
      </div>
    </div>
  );
}

export function AgentCell({ line }: { line: RoleLine }): ReactNode {
  const t = useMessages(roleTableMessages);
  const inheritedLabel = useInheritedLabel(line);
  const { role, row, route, onAgent } = line;
  const label = row?.agent ? t.project : inheritedLabel(route.layers.agent, agentName(route.assignedAgent), t.project);
  return (
    <AgentSelect
      label={t.agentOf(role.name)}
      value={row?.agent}
      inherited={{ label, agent: route.assignedAgent }}
      disabled={!onAgent}
      className={look(row?.agent)}
      onChange={(agent) => onAgent?.(agent)}
    />
  );
}

export function ModelCell({ line }: { line: RoleLine }): ReactNode {
  const t = useMessages(roleTableMessages);
  const inheritedLabel = useInheritedLabel(line);
  const { role, row, route, inherited, onChoice } = line;
  const agent = route.assignedAgent;
  const chosen = own(row?.choices, agent)?.model;
  const resolved = inherited.modelName;
  return (
    <ModelSelect
      label={t.modelOf(role.name)}
      agent={agent}
      value={chosen}
      inherited={resolved ? inheritedLabel(inherited.layers.model, resolved) : t.byDefault}
      className={look(chosen)}
      onChange={(model) => onChoice({ model })}
    />
  );
}

export function EffortCell({ line }: { line: RoleLine }): ReactNode {
  const t = useMessages(roleTableMessages);
  const { role, row, route, inherited, onChoice } = line;
  const agent = route.assignedAgent;
  const status = useAgent(agent);
  const choice = own(row?.choices, agent);
  // An effort is inherited only along with the model, whose cell says from where.
  const inherits = !choice?.model && inherited.effort !== AUTO;
  return (
    <EffortSelect
      label={t.effortOf(role.name)}
      agent={agent}
      model={route.agent === agent ? route.model : pickedModel(status, choice?.model)}
      value={choice?.effort}
      inherited={inherits ? `${inherited.effort} · ${t.inheritedEffort}` : undefined}
      className={look(choice?.effort)}
      onChange={(effort) => onChoice({ effort: effort === AUTO && !inherits ? null : effort })}
    />
  );
}

export function RowNotices({ notices }: { notices: readonly Notice[] }): ReactNode {
  const textOf = useNoticeText();
  return [...new Set(notices.map(textOf))].map((text) => (
    <p key={text} className="mt-1.5 flex gap-1.5 text-xs wrap-anywhere text-warning">
      <TriangleAlert className="mt-px size-3.5!" />
      {text}
    </p>
  ));
}
