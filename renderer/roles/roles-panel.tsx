import { MessageSquare, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { rolesPanelMessages } from '#shared/messages/flow.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { own } from '#shared/routing/route.ts';
import type { Role } from '#shared/teams.ts';
import { api } from '../connection/api.ts';
import { ActionButton } from '../palette/action-controls.tsx';
import { useSkillWarnings } from '../role-table/use-skill-warnings.ts';
import { focusComposer, useChat, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useLibrary, useTeamName } from '../state/library.ts';
import { openDialog } from '../state/navigation-store.ts';
import { useProject, useRoleColor } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Tag } from '../ui/tag.tsx';
import { RouteLine } from './route-line.tsx';

export function RolesPanel(): ReactNode {
  const t = useMessages(rolesPanelMessages);
  const teamName = useTeamName();
  const roles = useProject((project) => project.roles);
  const skillWarnings = useSkillWarnings();
  return (
    <div className="flex flex-col gap-2 p-4">
      <h2 className="section-title">{t.team(teamName)}</h2>
      <ul className="divide-y rounded-lg border">
        {roles.map((role) => (
          <RoleCard key={role.id} role={role} skillWarning={own(skillWarnings, role.id)} />
        ))}
      </ul>
      <ActionButton name="roleTable" className="mt-1" />
      <div className="flex flex-col *:justify-start">
        <ActionButton small variant="ghost" name="teamEditor" />
        <ActionButton small variant="ghost" name="changeTeam" />
      </div>
    </div>
  );
}

function RoleCard({ role, skillWarning }: { role: Role; skillWarning?: Notice }): ReactNode {
  const t = useMessages(rolesPanelMessages);
  const chatId = useChat((chat) => chat.id);
  const route = useChat((chat) => chat.routes.find((each) => each.role === role.id));
  const active = useChat((chat) => chat.active.role === role.id);
  const step = useChat((chat) => chat.flow.step);
  const hasTheFlow = useProject((project) => project.team.steps[step]?.role === role.id);
  const color = useRoleColor()(role.id);
  const listed = useLibrary().roles.find(({ id }) => id === role.id);
  const store = useChatStore();
  const notices = [...(route?.notices ?? []), ...(skillWarning ? [skillWarning] : [])];
  const talk = (): void => {
    attempt(api.chats.update({ chatId, talkTo: hasTheFlow ? null : role.id }));
    focusComposer(store);
  };
  return (
    <li aria-label={role.name} className="group flex flex-col gap-1 px-3 pt-1.5 pb-3">
      <div className="-mr-1.5 -mb-1 flex items-center">
        <h3 className="mr-auto truncate font-medium" style={{ color }}>
          {role.name}
        </h3>
        <IconButton label={t.edit(role.name)} className="row-action" onClick={() => openDialog('team-editor', role.id)}>
          <Pencil />
        </IconButton>
        {active && <Tag accent>{t.active}</Tag>}
        <IconButton label={t.talkTo(role.name)} onClick={talk}>
          <MessageSquare />
        </IconButton>
      </div>
      {route && <RouteLine route={route} />}
      <p className="line-clamp-2 text-xs text-muted">{(listed ?? role).description}</p>
      {notices.map((notice) => (
        <Callout key={notice.code} tone="warning" notice={notice} className="mt-1 text-xs" />
      ))}
    </li>
  );
}
