import { useState, type ReactNode } from 'react';
import { settingsMessages } from '#shared/messages/settings.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog, useNavigation } from '../state/navigation-store.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { AgentSettings } from './agent-settings.tsx';
import { GeneralSettings } from './general-settings.tsx';
import { ProviderSettings } from './provider-settings.tsx';

const SECTIONS = ['general', 'agents', 'providers'] as const;

/** Its subject is a section. */
export function SettingsDialog(): ReactNode {
  const t = useMessages(settingsMessages);
  const subject = useNavigation((navigation) => navigation.dialogSubject);
  const [section, setSection] = useState(SECTIONS.find((name) => name === subject) ?? 'general');
  const tabs = SECTIONS.map((name) => ({ value: name, label: t[name] }));
  return (
    <Dialog bare title={t.title} onClose={closeDialog}>
      <div className="flex h-116 max-h-[calc(100dvh-7rem)] min-w-0 flex-1 **:[[role=tablist]]:px-5">
        <Tabs fill label={t.title} value={section} tabs={tabs} onChange={setSection}>
          <div className="flex flex-1 flex-col gap-4 p-5">
            {section === 'general' && <GeneralSettings />}
            {section === 'agents' && <AgentSettings />}
            {section === 'providers' && <ProviderSettings />}
          </div>
        </Tabs>
      </div>
    </Dialog>
  );
}
