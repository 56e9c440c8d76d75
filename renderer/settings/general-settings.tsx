import type { ReactNode } from 'react';
import { settingsMessages } from '#shared/messages/settings.ts';
import { api } from '../connection/api.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { CheckField } from '../ui/field.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Select } from '../ui/select.tsx';
import { LanguageSelect } from './language-select.tsx';
import { SavedField } from './saved-field.tsx';

export function GeneralSettings(): ReactNode {
  const t = useMessages(settingsMessages);
  const { theme, notifications, editor } = useApp((app) => app.preferences);
  const about = useApp((app) => t.about(app.version, app.host.dataFolder));
  const themes = (['system', 'light', 'dark'] as const).map((value) => ({ value, label: t[value] }));
  const blocked = notifications && 'Notification' in window && Notification.permission === 'denied';
  return (
    <>
      <div className="grid grid-cols-2 gap-4">
        <Labelled label={t.language}>
          <LanguageSelect />
        </Labelled>
        <Labelled label={t.theme}>
          <Select
            label={t.theme}
            value={theme}
            options={themes}
            onChange={(next) => attempt(api.app.setPreferences({ theme: next }))}
          />
        </Labelled>
      </div>
      <SavedField
        label={t.editor}
        hint={t.editorHint}
        placeholder="code"
        value={editor}
        save={(next) => api.app.setPreferences({ editor: next ?? null })}
      />
      <CheckField
        label={t.notifications}
        hint={blocked ? t.notificationsBlocked : t.notificationsHint}
        checked={notifications}
        onChange={(on) => attempt(api.app.setPreferences({ notifications: on }))}
      />
      <p className="mt-auto text-xs wrap-anywhere text-muted">{about}</p>
    </>
  );
}
