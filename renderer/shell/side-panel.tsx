import type { ComponentType, ReactNode } from 'react';
import { panelMessages, shellMessages } from '#shared/messages/shell.ts';
import { DocumentsPanel } from '../documents/documents-panel.tsx';
import { FlowPanel } from '../flow/flow-panel.tsx';
import { RolesPanel } from '../roles/roles-panel.tsx';
import { useMessages } from '../state/language.ts';
import { openPanel, useNavigation, type PanelName } from '../state/navigation-store.ts';
import { lazyComponent } from '../ui/lazy-component.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { ErrorBoundary } from './error-boundary.tsx';

/** The tabs, in order. The palette lists them too. */
export const PANELS: { name: PanelName; Content: ComponentType }[] = [
  { name: 'flow', Content: FlowPanel },
  { name: 'roles', Content: RolesPanel },
  { name: 'documents', Content: DocumentsPanel },
  { name: 'changes', Content: lazyComponent(async () => (await import('../changes/changes-panel.tsx')).ChangesPanel) },
  { name: 'usage', Content: lazyComponent(async () => (await import('../usage/usage-panel.tsx')).UsagePanel) },
];

export function SidePanel(): ReactNode {
  const t = useMessages(shellMessages);
  const labels = useMessages(panelMessages);
  const panel = useNavigation((navigation) => PANELS.find(({ name }) => name === navigation.panel));
  const reading = useNavigation((navigation) => navigation.panelSubject !== undefined);
  if (!panel) return null;
  const tabs = PANELS.map(({ name }) => ({ value: name, label: labels[name] }));
  return (
    <section
      aria-label={t.panel}
      className={`flex shrink-0 border-l ${reading ? 'w-[clamp(21rem,45%,44rem)]' : 'w-[clamp(21rem,23vw,24rem)]'}`}
    >
      <Tabs fill label={t.panel} value={panel.name} tabs={tabs} onChange={(name) => openPanel(name)}>
        <ErrorBoundary>
          <panel.Content />
        </ErrorBoundary>
      </Tabs>
    </section>
  );
}
