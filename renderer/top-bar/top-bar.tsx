import type { ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import { ActionButton } from '../palette/action-controls.tsx';
import { ProfileMenu } from '../profiles/profile-menu.tsx';
import { StatusDot } from '../sidebar/status-dot.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useNavigation } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { AgentMenu } from './agent-menu.tsx';
import { ModelStatus } from './model-status.tsx';
import { ProjectModel } from './project-model.tsx';
import { SessionIndicator } from './session-indicator.tsx';

export function TopBar(): ReactNode {
  const { untitled } = useMessages(shellMessages);
  const chatId = useChat((chat) => chat.id);
  const title = useChat((chat) => chat.title);
  const project = useProject((view) => view.name);
  const sidebarOpen = useNavigation((navigation) => navigation.sidebarOpen);
  const asideOpen = useNavigation((navigation) => navigation.asideOpen);
  const panelOpen = useNavigation((navigation) => navigation.panel !== undefined) && !asideOpen;
  return (
    <header className="@container shrink-0 border-b">
      <div className="relative flex h-11 items-center gap-1 px-2">
        <ActionButton
          iconOnly
          name="toggleSidebar"
          aria-expanded={sidebarOpen}
          className="aria-expanded:not-hover:bg-transparent"
        />
        {!sidebarOpen && (
          <span className="pointer-events-none absolute top-2.5 left-6.5 flex">
            <StatusDot covers={({ id }) => id !== chatId} />
          </span>
        )}
        <span className="ml-1 max-w-48 shrink-0 truncate text-muted after:mx-1.5 after:content-['/']">{project}</span>
        <h1 className="min-w-0 flex-1 truncate font-medium">{title || untitled}</h1>
        <ModelStatus />
        <ActionButton small variant="ghost" name="aside" aria-pressed={asideOpen} />
        <ActionButton
          iconOnly
          name="togglePanel"
          aria-expanded={panelOpen}
          className="aria-expanded:not-hover:bg-transparent"
        />
      </div>
      <div className="-mt-1 flex h-10 items-center gap-1 px-2 pb-1">
        <AgentMenu />
        <SessionIndicator />
        <ProjectModel />
        <ProfileMenu />
      </div>
    </header>
  );
}
