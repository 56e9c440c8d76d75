import { LoaderCircle } from 'lucide-react';
import { useId, useState, type ReactNode, type SubmitEvent } from 'react';
import type { AgentStatus } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { providerMessages } from '#shared/messages/settings.ts';
import type { Provider, ProviderView } from '#shared/providers.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { draftOf, providerOf, type ProviderDraft } from './provider-draft.ts';
import { ProviderFields } from './provider-fields.tsx';
import { TestResult } from './test-result.tsx';

interface ProviderDialogProps {
  /** A `ProviderView` is edited. Anything else is the start of a new provider. */
  initial: Provider | ProviderView;
  onClose: () => void;
}

export function ProviderDialog({ initial, onClose }: ProviderDialogProps): ReactNode {
  const t = useMessages(providerMessages);
  const common = useMessages(commonMessages);
  const saved = 'hasStoredKey' in initial ? initial : undefined;
  const [draft, setDraft] = useState(() => draftOf(initial));
  const [tested, setTested] = useState<{ draft: ProviderDraft; status: AgentStatus }>();
  const { run, busy, problem } = useCall();
  const form = useId();

  const provider = providerOf(draft);
  const key = (draft.keySource === 'stored' && draft.key.trim()) || undefined;
  const badWindow = Number.isNaN(provider.capabilities?.window) && t.capabilities.window;
  const badField = Number.isNaN(provider.contextWindow) ? t.limit : badWindow;
  const blocked = busy || !provider.name || !provider.baseUrl || !!badField;

  const test = (): void => run(async () => setTested({ draft, status: await api.providers.test({ provider, key }) }));
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    const dropsKey = saved?.hasStoredKey && draft.keySource !== 'stored';
    run(() => api.providers.save({ provider, key: dropsKey ? null : key, replaces: saved?.name }).then(onClose));
  };
  const footer = (
    <>
      <Button className="mr-auto" disabled={blocked} onClick={test}>
        {busy && <LoaderCircle className="animate-spin" />}
        {t.test}
      </Button>
      <Button onClick={onClose}>{common.cancel}</Button>
      <Button variant="primary" type="submit" form={form} disabled={blocked}>
        {common.save}
      </Button>
    </>
  );
  return (
    <Dialog title={saved ? t.edit(saved.name) : t.add} footer={footer} onClose={onClose}>
      <form id={form} className="flex flex-col gap-4" onSubmit={save}>
        <ProviderFields
          draft={draft}
          hasStoredKey={saved?.hasStoredKey ?? false}
          onChange={(change) => setDraft({ ...draft, ...change })}
        />
        {badField && <Callout tone="problem">{t.notTokens(badField)}</Callout>}
        {problem && <Callout tone="problem" notice={problem} />}
        {tested?.draft === draft && !busy && !problem && <TestResult status={tested.status} />}
      </form>
    </Dialog>
  );
}
