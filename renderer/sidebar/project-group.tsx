import { ChevronRight, Ellipsis, GitBranch, Settings2, SquarePen } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { actionMessages } from '#shared/messages/actions.ts';
import { sidebarMessages } from '#shared/messages/sidebar.ts';
import type { ProjectSummary } from '#shared/views.ts';
import { enterProject, useOpenChat } from '../shell/open-chat.ts';
import { useMessages } from '../state/language.ts';
import { openDialog } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { newChat } from './chat-actions.ts';
import { ChatList } from './chat-list.tsx';
import { StatusDot } from './status-dot.tsx';

export const ProjectGroup = memo(function ProjectGroup({ project }: { project: ProjectSummary }): ReactNode {
  const t = useMessages(sidebarMessages);
  const actions = useMessages(actionMessages);
  const isCurrent = useOpenChat(({ open }) => open?.projectId === project.id);
  const [expanded, setExpanded] = useState(isCurrent);
  const [wasCurrent, setWasCurrent] = useState(isCurrent);
  if (isCurrent !== wasCurrent) {
    setWasCurrent(isCurrent);
    if (isCurrent) setExpanded(true);
  }

  const openSettings = async (): Promise<void> => {
    if (!isCurrent) await enterProject(project.id);
    openDialog('project-settings');
  };
  const options = (
    <IconButton label={t.optionsOf(project.name)} className="row-action">
      <Ellipsis />
    </IconButton>
  );
  return (
    <li className="mb-1">
      <div className="group flex items-center rounded-md hover:bg-hover">
        <button
          type="button"
          aria-expanded={expanded}
          title={project.folder}
          className="sidebar-row flex-1 font-medium text-ink"
          onClick={() => setExpanded(!expanded)}
        >
          <ChevronRight className={`text-muted transition-transform ${expanded ? 'rotate-90' : ''}`} />
          <span className="truncate">{project.name}</span>
          {!expanded && <StatusDot covers={(chat) => chat.projectId === project.id} />}
        </button>
        <Menu trigger={options}>
          <MenuItem onSelect={() => newChat(project.id)}>
            <SquarePen />
            {actions.newChat}
          </MenuItem>
          <MenuItem onSelect={() => newChat(project.id, true)}>
            <GitBranch />
            {actions.newWorktreeChat}
          </MenuItem>
          <MenuSeparator />
          <MenuItem onSelect={() => attempt(openSettings())}>
            <Settings2 />
            {actions.projectSettings}
          </MenuItem>
        </Menu>
      </div>
      {expanded && <ChatList projectId={project.id} />}
    </li>
  );
});
