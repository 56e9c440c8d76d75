import { useState, type ReactNode } from 'react';
import { CLAUDE, agentName } from '#shared/agents.ts';
import { wizardMessages } from '#shared/messages/wizard.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { own, resolveRoute, type Rows } from '#shared/routing/route.ts';
import { propose, withChoice, withoutRoles } from '#shared/routing/rows.ts';
import { useInstalledAgents } from '../models/agent-select.tsx';
import { useProfileLabel } from '../profiles/profile-name.ts';
import { AgentNotes } from '../role-table/agent-notes.tsx';
import { noticesAbout, type RoleLine } from '../role-table/role-cells.tsx';
import { RoleTable } from '../role-table/role-table.tsx';
import { TableActions } from '../role-table/table-actions.tsx';
import { useAgent } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Tabs } from '../ui/tabs.tsx';
import type { Plan } from './use-plan.ts';

/** There is no chat yet to resolve the routes, so this step calls the functions that the core calls. */
export function ModelsStep({ plan }: { plan: Plan }): ReactNode {
  const t = useMessages(wizardMessages);
  const labelOf = useProfileLabel();
  const { roles, routing } = plan;
  const { rows, profile } = routing;
  const [agent, setAgent] = useState(plan.agent);
  const [proposal, setProposal] = useState<Notice[]>([]);
  const models = useAgent(agent)?.models ?? [];
  const agents = new Set([plan.agent, ...useInstalledAgents().map(({ id }) => id)]);
  const change = (next: Rows, notices: Notice[] = []): void => {
    plan.answer({ rows: next });
    setProposal(notices);
  };

  const lines = roles.map((role): RoleLine => {
    const route = resolveRoute(role, routing, agent);
    return {
      role,
      row: own(rows, role.id),
      route,
      inherited: resolveRoute(role, { ...routing, rows: {} }, agent),
      profile: profile && labelOf(profile.name),
      notices: route.notices.concat(agent === CLAUDE ? noticesAbout(role, proposal) : []),
      onChoice: (choice) => change(withChoice(rows, role.id, { id: agent, models }, choice)),
    };
  });
  const proposeModels = (): void => {
    const proposed = propose(rows, roles, models);
    change(proposed.rows, proposed.notices);
  };
  const reset = (): void =>
    change(
      withoutRoles(
        rows,
        roles.map(({ id }) => id),
      ),
    );

  const content = (
    <div className="flex flex-col gap-3">
      <RoleTable label={t.steps.models} lines={lines} showAgent={false} />
      <div className="flex items-center gap-3">
        <TableActions canPropose={agent === CLAUDE && models.length > 0} onPropose={proposeModels} onReset={reset} />
        {agent !== plan.agent && <p className="text-xs text-muted">{t.otherAgent(agentName(agent))}</p>}
      </div>
      <AgentNotes agents={[agent]} />
    </div>
  );
  if (agents.size === 1) return content;
  const tabs = [...agents].map((id) => ({ value: id, label: agentName(id) }));
  return (
    <div className="-mt-2">
      <Tabs label={t.agentTabs} value={agent} tabs={tabs} onChange={setAgent}>
        {content}
      </Tabs>
    </div>
  );
}
