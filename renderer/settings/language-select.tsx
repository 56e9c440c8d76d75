import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { settingsMessages } from '#shared/messages/settings.ts';
import { api } from '../connection/api.ts';
import { useApp } from '../state/app-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Select } from '../ui/select.tsx';

const LANGUAGE_OPTIONS = [
  { value: 'es', label: 'Español' },
  { value: 'en', label: 'English' },
] as const;

/** @param quiet For the first screen, where it names the language in use even while that follows the system. */
export function LanguageSelect({ quiet }: { quiet?: boolean }): ReactNode {
  const t = useMessages(settingsMessages);
  const chosen = useApp((app) => app.preferences.language);
  const inUse = useLanguage();
  return (
    <Select
      quiet={quiet}
      label={t.language}
      icon={quiet && <Languages />}
      value={quiet ? inUse : (chosen ?? 'system')}
      options={quiet ? LANGUAGE_OPTIONS : [{ value: 'system' as const, label: t.system }, ...LANGUAGE_OPTIONS]}
      onChange={(next) => attempt(api.app.setPreferences({ language: next === 'system' ? null : next }))}
    />
  );
}
