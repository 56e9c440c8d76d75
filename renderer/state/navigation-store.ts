import { create } from 'zustand';

export type DialogName =
  | 'wizard'
  | 'settings'
  | 'palette'
  | 'role-table'
  | 'routing'
  | 'profiles'
  | 'team-editor'
  | 'change-team'
  | 'project-settings'
  | 'locate-project'
  | 'held-changes'
  | 'documentation';

export type PanelName = 'flow' | 'roles' | 'documents' | 'changes' | 'usage';

interface Navigation {
  chatId?: string;
  /** The entry to scroll to once the chat is open. The transcript clears it. */
  jumpTo?: number;
  dialog?: DialogName;
  /** What the dialog starts on: a section of the settings, or a role in the team editor. */
  dialogSubject?: string;
  panel?: PanelName;
  /** What the panel shows: a document's path, or a turn's id. */
  panelSubject?: string;
  asideOpen: boolean;
  sidebarOpen: boolean;
}

export const useNavigation = create<Navigation>(() => ({ panel: 'flow', asideOpen: false, sidebarOpen: true }));

export function openChat(chatId: string, jumpTo?: number): void {
  useNavigation.setState({ chatId, jumpTo, dialog: undefined, panelSubject: undefined });
}

export function openDialog(dialog: DialogName, dialogSubject?: string): void {
  useNavigation.setState({ dialog, dialogSubject });
}

export function closeDialog(): void {
  useNavigation.setState({ dialog: undefined, dialogSubject: undefined });
}

export function openPanel(panel: PanelName, panelSubject?: string): void {
  useNavigation.setState({ panel, panelSubject, asideOpen: false });
}
