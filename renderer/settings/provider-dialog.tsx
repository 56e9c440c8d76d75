import { LoaderCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AgentStatus } from '#shared/agents.ts';
import { providerMessages } from '#shared/messages/settings.ts';
import type { Provider, ProviderView } from '#shared/providers.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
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
  const saved = 'hasStoredKey' in initial ? initial : undefined;
  const [draft, setDraft] = useState(() => draftOf(initial));
  const [tested, setTested] = useState<{ draft: ProviderDraft; status: AgentStatus }>();
  const { run, busy, problem } = useCall();

  const provider = providerOf(draft);
  const key = (draft.keySource === 'stored' && draft.key.trim()) || undefined;
  const badWindow = Number.isNaN(provider.capabilities?.window) && t.capabilities.window;
  const badField = Number.isNaN(provider.contextWindow) ? t.limit : badWindow;
  const ready = !busy && provider.name !== '' && provider.baseUrl !== '' && !badField;
  const renamed = saved && provider.name.toLowerCase() !== saved.name.toLowerCase();
  const moved = saved && URL.parse(provider.baseUrl)?.origin !== URL.parse(saved.baseUrl)?.origin;
  const dropsKey = saved?.hasStoredKey && draft.keySource !== 'stored';

  const test = (): void => run(async () => setTested({ draft, status: await api.providers.test({ provider, key }) }));
  const testButton = (
    <Button disabled={!ready} onClick={test}>
      {busy && <LoaderCircle className="animate-spin" />}
      {t.test}
    </Button>
  );
  return (
    <FormDialog
      title={saved ? t.edit(saved.name) : t.add}
      ready={ready}
      otherAction={testButton}
      onSubmit={() => api.providers.save({ provider, key: dropsKey ? null : key, replaces: saved?.name })}
      onClose={onClose}
    >
      <ProviderFields
        draft={draft}
        hasStoredKey={saved?.hasStoredKey ?? false}
        onChange={(change) => setDraft({ ...draft, ...change })}
      />
      {renamed && <Callout tone="warning">{t.renamed(saved.name)}</Callout>}
      {moved && saved.hasStoredKey && !dropsKey && !key && <Callout tone="warning">{t.keyDropped}</Callout>}
      {badField && <Callout tone="problem">{t.notTokens(badField)}</Callout>}
      {problem && <Callout tone="problem" notice={problem} />}
      {tested?.draft === draft && !busy && !problem && <TestResult status={tested.status} />}
    </FormDialog>
  );
}
