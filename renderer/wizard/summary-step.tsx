import type { ReactNode } from 'react';
import { AUTO, agentName } from '#shared/agents.ts';
import type { Selection } from '#shared/contract/procedure.ts';
import { translated } from '#shared/messages/built-ins.ts';
import { wizardMessages } from '#shared/messages/wizard.ts';
import { findModel } from '#shared/routing/models.ts';
import { resolveRoute } from '#shared/routing/route.ts';
import { AgentIcon } from '../models/agent-icon.tsx';
import { RowNotices } from '../role-table/role-cells.tsx';
import { RoleMark } from '../role-table/role-mark.tsx';
import { useLanguage, useMessages } from '../state/language.ts';
import { Tag } from '../ui/tag.tsx';
import type { Plan } from './use-plan.ts';

export function SummaryStep({ plan, documentation }: { plan: Plan; documentation?: Selection }): ReactNode {
  const t = useMessages(wizardMessages);
  const language = useLanguage();
  const git = plan.gitInit ? 'init' : 'none';
  const writerModels = plan.routing.agents.find(({ id }) => id === documentation?.agent)?.models ?? [];
  const writer = documentation && findModel(writerModels, documentation.model);
  const facts = [
    [t.name, plan.name],
    [t.folder, plan.report?.folder],
    [t.git, t.gitStates[plan.report?.isRepository ? 'existing' : git]],
    [t.trustLabel, plan.trusted ? t.trusted : t.untrusted],
    [t.steps.team, plan.team && translated(plan.team, language).name],
    [t.profile, plan.report?.pin && t.pinned(plan.report.pin.name)],
    [t.documentation, writer && t.documentedBy(agentName(documentation.agent), writer.name)],
  ].filter(([, value]) => value);
  return (
    <>
      <dl className="grid grid-cols-[8rem_1fr] gap-y-1.5">
        {facts.map(([term, value]) => (
          <div key={term} className="contents">
            <dt className="text-muted">{term}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
      <ol aria-label={t.steps.models} className="divide-y rounded-lg border">
        {plan.roles.map((role, index) => {
          const route = resolveRoute(role, plan.routing);
          return (
            <li key={role.id} className="grid grid-cols-3 items-center gap-x-3 px-3.5 py-2.5">
              <span className="flex items-center gap-2.5 font-medium">
                <RoleMark index={index} />
                {role.name}
              </span>
              <span className="flex items-center gap-1.5 text-soft">
                <AgentIcon agent={route.agent} />
                {agentName(route.agent)}
              </span>
              <span className="flex items-center gap-2 wrap-anywhere">
                {route.modelName ?? '—'}
                {route.effort !== AUTO && <Tag>{route.effort}</Tag>}
              </span>
              <div className="col-span-full pl-8.5">
                <RowNotices notices={route.notices} />
              </div>
            </li>
          );
        })}
      </ol>
    </>
  );
}
