import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AgentStatus, Capability, ModelCapabilities } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { providerMessages } from '#shared/messages/settings.ts';
import { defaultModel, findModel } from '#shared/routing/models.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { Callout } from '../ui/callout.tsx';
import { Select } from '../ui/select.tsx';
import { Tag } from '../ui/tag.tsx';

const CAPABILITIES: (keyof ModelCapabilities)[] = ['tools', 'vision', 'thinking', 'efforts', 'window', 'maximumWindow'];

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function TestResult({ status: { state, models, notices } }: { status: AgentStatus }): ReactNode {
  const t = useMessages(providerMessages);
  const common = useMessages(commonMessages);
  const [chosen, setChosen] = useState('');
  const model = findModel(models, chosen) ?? defaultModel(models);
  const ready = state === 'ready';
  return (
    <div ref={reveal} role="status" aria-label={t.testResult} className="flex scroll-mb-5 flex-col gap-2">
      {notices.map((notice) => (
        <Callout key={JSON.stringify(notice)} tone={ready ? 'warning' : 'problem'} notice={notice} />
      ))}
      {!ready && notices.length === 0 && <Callout tone="problem">{t.notConnected}</Callout>}
      {ready && model && (
        <div className="rounded-lg border">
          <div className="flex items-center gap-2 border-b py-1 pr-1 pl-3">
            <Check className="text-success" />
            <p className="mr-auto shrink-0">{t.connected(models.length)}</p>
            <Select
              quiet
              label={common.model}
              value={model.id}
              options={models.map(({ id, name }) => ({ value: id, label: name }))}
              onChange={setChosen}
            />
          </div>
          <dl className="grid grid-cols-3 gap-3 p-3">
            {CAPABILITIES.map((name) => (
              <Fact key={name} label={t.capabilities[name]} capability={model.capabilities[name]} />
            ))}
          </dl>
        </div>
      )}
    </div>
  );
}

function Fact({
  label,
  capability,
}: {
  label: string;
  capability: Capability<boolean | number | string[]>;
}): ReactNode {
  const t = useMessages(providerMessages);
  const language = useLanguage();
  const textOf = (value: boolean | number | string[]): string => {
    if (typeof value === 'boolean') return value ? t.yes : t.no;
    return typeof value === 'number' ? value.toLocaleString(language) : value.join(', ') || t.no;
  };
  return (
    <div>
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="mt-0.5 flex flex-wrap items-center gap-x-1.5">
        {capability.source !== 'unknown' && <span>{textOf(capability.value)}</span>}
        <Tag accent={capability.source === 'configured'}>{t.sources[capability.source]}</Tag>
      </dd>
    </div>
  );
}
