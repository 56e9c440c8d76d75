import { ChartNoAxesColumn, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { usageMessages } from '#shared/messages/usage.ts';
import { USAGE_GROUPS, type UsageGroup } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { download } from '../ui/download.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { Breakdown, Totals } from './breakdown.tsx';
import { figuresOf } from './figures.ts';
import { Budget, PlanLimits } from './limits.tsx';

const SCOPES = ['chat', 'project'] as const;

export function UsagePanel(): ReactNode {
  const t = useMessages(usageMessages);
  const { loading } = useMessages(commonMessages);
  const [scope, setScope] = useState<(typeof SCOPES)[number]>('chat');
  const [group, setGroup] = useState<UsageGroup>('role');
  const projectId = useChat((chat) => chat.projectId);
  const chatId = useChat((chat) => (scope === 'chat' ? chat.id : undefined));
  const turnsSoFar = useChat((chat) => `${chat.totalTokens} ${chat.status} ${chat.active.role}`);
  const otherChats = useApp((app) => (chatId ? undefined : app.busyChats));

  const { value: report, problem } = useAnswer(async () => {
    // Turns and sprints are cut to the newest, so the totals come from the roles.
    const byRole = api.usage.report({ projectId, chatId, groupBy: 'role' });
    const grouped = group === 'role' ? byRole : api.usage.report({ projectId, chatId, groupBy: group });
    const [roles, rows] = await Promise.all([byRole, grouped]);
    return { totals: figuresOf(roles), rows, group };
  }, [projectId, chatId, group, turnsSoFar, otherChats]);

  return (
    <>
      <div className="flex flex-col gap-4 p-4">
        <div className="flex items-center gap-2">
          <Segmented
            label={t.scope}
            value={scope}
            options={SCOPES.map((value) => ({ value, label: t.scopes[value] }))}
            className="flex-1"
            onChange={setScope}
          />
          <IconButton
            label={t.export}
            disabled={!report?.rows.length}
            onClick={() => attempt(api.usage.export({ projectId, chatId }).then(download))}
          >
            <Download />
          </IconButton>
        </div>
        {problem && <Callout tone="problem" notice={problem} />}
        {!report && !problem && <p className="text-muted">{loading}</p>}
        {report?.rows.length === 0 && (
          <EmptyState icon={<ChartNoAxesColumn />} title={t.emptyTitle} hint={t.emptyHint} />
        )}
        {report && report.rows.length > 0 && (
          <>
            <Totals figures={report.totals} />
            <Segmented
              label={t.groupBy}
              value={group}
              options={USAGE_GROUPS.map((value) => ({ value, label: t.groups[value] }))}
              onChange={setGroup}
            />
            <Breakdown rows={report.rows} group={report.group} />
            {report.totals.cost !== undefined && (
              <div className="text-xs text-muted empty:hidden">
                {report.totals.costIsEquivalent && <p>{t.equivalentNote}</p>}
                {report.totals.costIsPartial && <p>{t.partialNote}</p>}
              </div>
            )}
          </>
        )}
      </div>
      <PlanLimits />
      <Budget />
    </>
  );
}
