import type { ReactNode } from 'react';
import { providerMessages } from '#shared/messages/settings.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { TextField } from '../ui/field.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Select, type Option } from '../ui/select.tsx';
import type { ProviderDraft, Switch } from './provider-draft.ts';

interface ProviderFieldsProps {
  draft: ProviderDraft;
  hasStoredKey: boolean;
  onChange: (change: Partial<ProviderDraft>) => void;
}

export function ProviderFields({ draft, hasStoredKey, onChange }: ProviderFieldsProps): ReactNode {
  const t = useMessages(providerMessages);
  const canStoreKeys = useApp((app) => app.host.canStoreKeys);
  const bind = <Key extends keyof ProviderDraft>(
    key: Key,
  ): { value: ProviderDraft[Key]; onChange: (value: string) => void } => ({
    value: draft[key],
    onChange: (value) => onChange({ [key]: value }),
  });
  const keySources: Option[] = [
    { value: 'none', label: t.keyNone },
    { value: 'variable', label: t.keyFromVariable },
    ...(canStoreKeys || hasStoredKey ? [{ value: 'stored', label: t.keyStored }] : []),
  ];
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <TextField label={t.name} placeholder="ollama" {...bind('name')} />
        <TextField label={t.model} placeholder={t.modelPlaceholder} {...bind('model')} />
        <div className="col-span-2">
          <TextField label={t.baseUrl} hint={t.baseUrlHint} placeholder="http://127.0.0.1:11434" {...bind('baseUrl')} />
        </div>
        <Labelled label={t.key}>
          <Select label={t.key} options={keySources} {...bind('keySource')} />
        </Labelled>
        {draft.keySource === 'variable' && (
          <TextField mono label={t.keyVariable} placeholder="OPENROUTER_API_KEY" {...bind('keyVariable')} />
        )}
        {draft.keySource === 'stored' && (
          <TextField type="password" label={t.keyValue} placeholder={hasStoredKey ? t.keyKept : ''} {...bind('key')} />
        )}
      </div>
      <Disclosure summary={t.advanced}>
        <p className="-mt-1 mb-3 text-xs text-muted">{t.advancedHint}</p>
        <div className="grid grid-cols-3 gap-3">
          <SwitchField label={t.capabilities.tools} {...bind('tools')} />
          <SwitchField label={t.capabilities.vision} {...bind('vision')} />
          <SwitchField label={t.capabilities.thinking} {...bind('thinking')} />
          <TextField label={t.capabilities.efforts} placeholder="low, medium, high" {...bind('efforts')} />
          <TextField label={t.capabilities.window} placeholder={t.tokens} {...bind('window')} />
          <TextField label={t.limit} placeholder={t.tokens} {...bind('limit')} />
          <SwitchField label={t.thinkingSwitch} {...bind('thinkingSwitch')} />
        </div>
      </Disclosure>
    </>
  );
}

function SwitchField(props: { label: string; value: Switch; onChange: (value: Switch) => void }): ReactNode {
  const t = useMessages(providerMessages);
  const options = (['unset', 'yes', 'no'] as const).map((value) => ({ value, label: t[value] }));
  return (
    <Labelled label={props.label}>
      <Select options={options} {...props} />
    </Labelled>
  );
}
