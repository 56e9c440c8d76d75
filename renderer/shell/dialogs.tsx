import { useEffect, type ReactNode } from 'react';
import { useNavigation, type DialogName } from '../state/navigation-store.ts';
import { lazyComponent, type LazyComponent } from '../ui/lazy-component.tsx';
import { useOpenChat } from './open-chat.ts';

const DIALOGS: Record<DialogName, LazyComponent> = {
  wizard: lazyComponent(async () => (await import('../wizard/wizard.tsx')).Wizard),
  settings: lazyComponent(async () => (await import('../settings/settings-dialog.tsx')).SettingsDialog),
  palette: lazyComponent(async () => (await import('../palette/palette.tsx')).Palette),
  'role-table': lazyComponent(async () => (await import('../role-table/role-table-dialog.tsx')).RoleTableDialog),
  routing: lazyComponent(async () => (await import('../routing/routing-dialog.tsx')).RoutingDialog),
  profiles: lazyComponent(async () => (await import('../profiles/profiles-dialog.tsx')).ProfilesDialog),
  'team-editor': lazyComponent(async () => (await import('../team-editor/team-editor-dialog.tsx')).TeamEditorDialog),
  'change-team': lazyComponent(async () => (await import('../jobs/change-team-dialog.tsx')).ChangeTeamDialog),
  documentation: lazyComponent(async () => (await import('../jobs/documentation-dialog.tsx')).DocumentationDialog),
  'locate-project': lazyComponent(
    async () => (await import('../project-settings/locate-project-dialog.tsx')).LocateProjectDialog,
  ),
  'held-changes': lazyComponent(
    async () => (await import('../project-settings/held-changes-dialog.tsx')).HeldChangesDialog,
  ),
  'project-settings': lazyComponent(
    async () => (await import('../project-settings/project-settings-dialog.tsx')).ProjectSettingsDialog,
  ),
};

const NEED_NO_CHAT: ReadonlySet<DialogName> = new Set(['wizard', 'settings', 'palette']);

export function Dialogs(): ReactNode {
  const name = useNavigation((navigation) => navigation.dialog);
  const wanted = useNavigation((navigation) => navigation.chatId);
  const shown = useOpenChat(({ open }) => open?.chatId);
  useEffect(() => {
    if (!shown) return undefined;
    // A timer, as Safari has no idle callback. A failure is reported if the dialog is ever opened.
    const timer = setTimeout(
      () => void Promise.allSettled([DIALOGS['role-table'].preload(), DIALOGS.palette.preload()]),
      200,
    );
    return () => clearTimeout(timer);
  }, [shown]);

  if (!name) return null;
  const Dialog = DIALOGS[name];
  if (NEED_NO_CHAT.has(name)) return <Dialog />;
  return shown && shown === wanted ? <Dialog key={shown} /> : null;
}
