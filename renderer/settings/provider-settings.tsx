import { Pencil, Plus, Radar, Server, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { providerMessages } from '#shared/messages/settings.ts';
import type { FoundServer, Provider, ProviderView } from '#shared/providers.ts';
import { AgentCard } from '../agents/agent-card.tsx';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useAgent, useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ProviderDialog } from './provider-dialog.tsx';

export function ProviderSettings(): ReactNode {
  const t = useMessages(providerMessages);
  const providers = useApp((app) => app.providers);
  const [editing, setEditing] = useState<Provider | ProviderView>();
  const [found, setFound] = useState<FoundServer[]>();
  const search = useCall();
  const buttons = (
    <>
      <Button variant="primary" onClick={() => setEditing({ name: '', baseUrl: '' })}>
        <Plus />
        {t.add}
      </Button>
      <Button disabled={search.busy} onClick={() => search.run(() => api.providers.findLocal({}).then(setFound))}>
        <Radar className={search.busy ? 'animate-spin' : ''} />
        {t.find}
      </Button>
    </>
  );
  return (
    <>
      {providers.length === 0 ? (
        <EmptyState icon={<Server />} title={t.emptyTitle} hint={t.emptyHint}>
          {buttons}
        </EmptyState>
      ) : (
        <>
          <ul className="divide-y rounded-xl border">
            {providers.map((provider) => (
              <ProviderRow key={provider.name} provider={provider} onEdit={() => setEditing(provider)} />
            ))}
          </ul>
          <div className="flex gap-2">{buttons}</div>
        </>
      )}
      <div aria-live="polite" className="flex flex-col gap-2">
        {search.problem && <Callout tone="problem" notice={search.problem} />}
        {found?.length === 0 && <Callout>{t.noneFound}</Callout>}
        {found && found.length > 0 && <h3 className="section-title">{t.found}</h3>}
        {found?.map(({ name, baseUrl, models }) => (
          <div key={baseUrl} className="flex items-center gap-2 rounded-xl border px-4 py-2">
            <span className="font-medium">{name}</span>
            <span className="flex-1 truncate text-muted">{`${baseUrl} · ${t.modelCount(models.length)}`}</span>
            <Button
              small
              disabled={providers.some((added) => added.baseUrl === baseUrl)}
              onClick={() => setEditing({ name, baseUrl })}
            >
              {t.use}
            </Button>
          </div>
        ))}
      </div>
      {editing && <ProviderDialog initial={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function ProviderRow({ provider: { name, baseUrl }, onEdit }: { provider: Provider; onEdit: () => void }): ReactNode {
  const t = useMessages(providerMessages);
  const common = useMessages(commonMessages);
  const [removing, setRemoving] = useState(false);
  const status = useAgent(name) ?? { id: name, state: 'checking', location: baseUrl, models: [], notices: [] };
  const actions = (
    <span className="-my-1 -mr-2 flex">
      <IconButton label={t.edit(name)} onClick={onEdit}>
        <Pencil />
      </IconButton>
      <IconButton label={t.remove(name)} onClick={() => setRemoving(true)}>
        <Trash2 />
      </IconButton>
      {removing && (
        <ConfirmDialog
          title={t.removeTitle(name)}
          consequence={t.removeConsequence}
          action={common.delete}
          onConfirm={() => attempt(api.providers.remove({ name }))}
          onClose={() => setRemoving(false)}
        />
      )}
    </span>
  );
  return <AgentCard agent={status} actions={actions} />;
}
