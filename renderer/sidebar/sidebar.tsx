import { Plus } from 'lucide-react';
import { startTransition, useEffect, useState, type ReactNode } from 'react';
import { actionMessages } from '#shared/messages/actions.ts';
import { sidebarMessages } from '#shared/messages/sidebar.ts';
import { ActionItem } from '../palette/action-controls.tsx';
import { ACTIONS, type ActionName } from '../palette/actions.ts';
import { ShortcutHint } from '../palette/shortcut-hint.tsx';
import logo from '../icon.svg?no-inline';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { ProjectGroup } from './project-group.tsx';

/** More than fit on a screen. The rest of a long list is rendered once the chat is usable. */
const FIRST_PROJECTS = 30;

export function Sidebar(): ReactNode {
  const t = useMessages(sidebarMessages);
  const all = useApp((app) => app.projects);
  const [whole, setWhole] = useState(false);
  useEffect(() => startTransition(() => setWhole(true)), []);
  const projects = whole ? all : all.slice(0, FIRST_PROJECTS);
  const addProject = (
    <IconButton label={t.addProject}>
      <Plus />
    </IconButton>
  );
  return (
    <nav aria-label={t.label} className="flex w-60 shrink-0 flex-col border-r bg-sunken">
      <div className="flex h-11 shrink-0 items-center gap-2 px-3.5 font-semibold">
        <img src={logo} alt="" className="size-5" />
        Relevo
      </div>
      <div className="px-2">
        <ActionRow name="newChat" />
        <ActionRow name="palette" />
      </div>
      <div className="mt-3 flex items-center justify-between pr-2 pl-4 section-title">
        {t.projects}
        <Menu trigger={addProject}>
          <ActionItem name="createProject" />
          <ActionItem name="adoptFolder" />
        </Menu>
      </div>
      <ul className="relative min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        {projects.map((project) => (
          <ProjectGroup key={project.id} project={project} />
        ))}
      </ul>
      <div className="p-2">
        <ActionRow name="settings" />
      </div>
    </nav>
  );
}

function ActionRow({ name }: { name: ActionName }): ReactNode {
  const labels = useMessages(actionMessages);
  const { Icon, run, shortcut } = ACTIONS[name];
  return (
    <button type="button" className="group sidebar-row w-full hover:bg-hover hover:text-ink" onClick={run}>
      <Icon />
      <span className="flex-1">{labels[name]}</span>
      <span className="opacity-0 group-hover:opacity-100">{shortcut && <ShortcutHint shortcut={shortcut} />}</span>
    </button>
  );
}
