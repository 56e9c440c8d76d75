import {
  ArrowLeftRight,
  BookOpen,
  Download,
  FolderOpen,
  FolderPlus,
  GitBranch,
  Layers,
  MessagesSquare,
  PanelLeft,
  PanelRight,
  Route,
  Search,
  Settings,
  Settings2,
  SlidersHorizontal,
  SquarePen,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { actionMessages } from '#shared/messages/actions.ts';
import { toggleAside, togglePanel, toggleSidebar } from '../shell/layout.ts';
import { useOpenChat, type OpenChat } from '../shell/open-chat.ts';
import { exportChat, newChat } from '../sidebar/chat-actions.ts';
import { openDialog } from '../state/navigation-store.ts';

export type ActionName = keyof typeof actionMessages.en;

/** Pressed with Ctrl, or ⌘ on a Mac. None is one that a browser keeps for itself, as it does Ctrl+N. */
export interface Shortcut {
  key: string;
  shift?: boolean;
}

interface Action {
  Icon: LucideIcon;
  run: () => void;
  needsChat?: boolean;
  shortcut?: Shortcut;
}

function inChat(act: (open: OpenChat) => void): Pick<Action, 'run' | 'needsChat'> {
  const run = (): void => {
    const { open } = useOpenChat.getState();
    if (open) act(open);
  };
  return { run, needsChat: true };
}

/** In the order in which the palette lists them. */
export const ACTIONS: Record<ActionName, Action> = {
  palette: { Icon: Search, shortcut: { key: 'K' }, run: () => openDialog('palette') },
  newChat: { Icon: SquarePen, shortcut: { key: 'O', shift: true }, ...inChat((open) => newChat(open.projectId)) },
  roleTable: {
    Icon: SlidersHorizontal,
    shortcut: { key: 'M', shift: true },
    ...inChat(() => openDialog('role-table')),
  },
  aside: { Icon: MessagesSquare, shortcut: { key: 'A', shift: true }, ...inChat(toggleAside) },
  toggleSidebar: { Icon: PanelLeft, shortcut: { key: 'B' }, ...inChat(toggleSidebar) },
  togglePanel: { Icon: PanelRight, shortcut: { key: 'J' }, ...inChat(togglePanel) },
  settings: { Icon: Settings, shortcut: { key: ',' }, run: () => openDialog('settings') },
  newWorktreeChat: { Icon: GitBranch, ...inChat((open) => newChat(open.projectId, true)) },
  routing: { Icon: Route, ...inChat(() => openDialog('routing')) },
  profiles: { Icon: Layers, ...inChat(() => openDialog('profiles')) },
  teamEditor: { Icon: Users, ...inChat(() => openDialog('team-editor')) },
  changeTeam: { Icon: ArrowLeftRight, ...inChat(() => openDialog('change-team')) },
  documentation: { Icon: BookOpen, ...inChat(() => openDialog('documentation')) },
  exportChat: { Icon: Download, ...inChat((open) => exportChat(open.chatId)) },
  projectSettings: { Icon: Settings2, ...inChat(() => openDialog('project-settings')) },
  createProject: { Icon: FolderPlus, run: () => openDialog('wizard', 'create') },
  adoptFolder: { Icon: FolderOpen, run: () => openDialog('wizard', 'adopt') },
};
