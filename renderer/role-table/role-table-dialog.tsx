import { useEffect, useState, type ReactNode } from 'react';
import { CLAUDE } from '#shared/agents.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { own } from '#shared/routing/route.ts';
import { rolesOf } from '#shared/teams.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useInstalledAgents } from '../models/agent-select.tsx';
import { useProfileInForce } from '../profiles/profile-name.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog, openDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { AgentNotes } from './agent-notes.tsx';
import { noticesAbout, type RoleLine } from './role-cells.tsx';
import { RoleTable } from './role-table.tsx';
import { TableActions } from './table-actions.tsx';
import { useSkillWarnings } from './use-skill-warnings.ts';

export function RoleTableDialog(): ReactNode {
  const t = useMessages(roleTableMessages);
  const chatId = useChat((chat) => chat.id);
  const chatAgent = useChat((chat) => chat.agent);
  const routes = useChat((chat) => chat.routes);
  const running = useChat((chat) => chat.running !== undefined);
  const licensed = useApp((app) => app.features.roleModels);
  const [proposal, setProposal] = useState<Notice[]>([]);
  const { run, problem } = useCall();
  const change = (work: () => Promise<unknown>): void => {
    setProposal([]);
    run(work);
  };
  const lines = useRoleLines(licensed, proposal, change);

  // A role given to an agent that has since gone needs the column to be taken back, and keeps it until the dialog closes.
  const assignedElsewhere = routes.some((route) => route.assignedAgent !== chatAgent);
  const [openedSo] = useState(assignedElsewhere);
  const showAgent = useInstalledAgents().length > 1 || assignedElsewhere || openedSo;
  const title = showAgent ? t.title : t.titleOneAgent;

  useEffect(() => attempt(api.app.refreshAgents({ ifStale: true })), []);

  const footer = (
    <>
      <TableActions
        canPropose={routes.some((route) => route.assignedAgent === CLAUDE)}
        onPropose={() => change(async () => setProposal(await api.routing.propose({ chatId })))}
        onReset={() => change(() => api.routing.reset({ chatId }))}
      />
      <Button variant="ghost" onClick={() => openDialog('routing')}>
        {t.effectiveRouting}
      </Button>
      <Button variant="primary" onClick={closeDialog}>
        {t.done}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={t.description} size="large" footer={footer} onClose={closeDialog}>
      <div className="flex flex-col gap-3">
        <RoleTable label={title} lines={lines} showAgent={showAgent} />
        {problem && <Callout tone="problem" notice={problem} />}
        {running && <Callout>{t.appliesNextTurn}</Callout>}
        {showAgent && !licensed && <Callout notice={{ code: 'roleModelsUnlicensed' }} />}
        <AgentNotes agents={routes.map((route) => route.agent)} />
      </div>
    </Dialog>
  );
}

function useRoleLines(
  licensed: boolean,
  proposal: Notice[],
  change: (work: () => Promise<unknown>) => void,
): RoleLine[] {
  const projectId = useProject((project) => project.id);
  const roles = rolesOf(
    useProject((project) => project.team),
    useProject((project) => project.library.roles),
  );
  const rows = useProject((project) => project.rows);
  const chatId = useChat((chat) => chat.id);
  const routes = useChat((chat) => chat.routes);
  const inheritedRoutes = useChat((chat) => chat.inheritedRoutes);
  const profile = useProfileInForce()?.label;
  const skillWarnings = useSkillWarnings();

  return roles.flatMap((role): RoleLine[] => {
    const route = routes.find((candidate) => candidate.role === role.id);
    const inherited = inheritedRoutes.find((candidate) => candidate.role === role.id);
    if (!route || !inherited) return [];
    const target = { projectId, role: role.id };
    const onAgent: RoleLine['onAgent'] = (agent) => change(() => api.routing.setAgent({ ...target, agent }));
    return [
      {
        role,
        row: own(rows, role.id),
        route,
        inherited,
        profile,
        notices: route.notices.concat(noticesAbout(role, proposal), own(skillWarnings, role.id) ?? []),
        onChoice: (choice) =>
          change(() => api.routing.setChoice({ ...target, chatId, agent: route.assignedAgent, ...choice })),
        onAgent: licensed ? onAgent : undefined,
      },
    ];
  });
}
