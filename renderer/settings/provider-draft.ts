import type { Provider, ProviderView } from '#shared/providers.ts';
import { tokensOf } from '../ui/typed-tokens.ts';

export type Switch = 'unset' | 'yes' | 'no';

/** A provider as its form holds it. */
export interface ProviderDraft {
  name: string;
  baseUrl: string;
  model: string;
  keySource: 'none' | 'variable' | 'stored';
  keyVariable: string;
  key: string;
  tools: Switch;
  vision: Switch;
  thinking: Switch;
  efforts: string;
  window: string;
  limit: string;
  thinkingSwitch: Switch;
}

const SWITCHES = { unset: undefined, yes: true, no: false };

export function draftOf(provider: Provider & Partial<ProviderView>): ProviderDraft {
  const { name, baseUrl, model = '', keyVariable = '', capabilities = {} } = provider;
  const stored = provider.hasStoredKey ? 'stored' : 'none';
  return {
    name,
    baseUrl,
    model,
    keySource: keyVariable ? 'variable' : stored,
    keyVariable,
    key: '',
    tools: switchOf(capabilities.tools),
    vision: switchOf(capabilities.vision),
    thinking: switchOf(capabilities.thinking),
    efforts: capabilities.efforts?.join(', ') ?? '',
    window: String(capabilities.window ?? ''),
    limit: String(provider.contextWindow ?? ''),
    thinkingSwitch: switchOf(provider.thinking),
  };
}

export function providerOf(draft: ProviderDraft): Provider {
  const efforts = draft.efforts.split(/[\s,]+/).filter(Boolean);
  const capabilities = {
    tools: SWITCHES[draft.tools],
    vision: SWITCHES[draft.vision],
    thinking: SWITCHES[draft.thinking],
    efforts: efforts.length > 0 ? efforts : undefined,
    window: tokensOf(draft.window),
  };
  return {
    name: draft.name.trim(),
    baseUrl: draft.baseUrl.trim(),
    model: draft.model.trim() || undefined,
    keyVariable: (draft.keySource === 'variable' && draft.keyVariable.trim()) || undefined,
    capabilities: Object.values(capabilities).some((value) => value !== undefined) ? capabilities : undefined,
    contextWindow: tokensOf(draft.limit),
    thinking: SWITCHES[draft.thinkingSwitch],
  };
}

function switchOf(value: boolean | undefined): Switch {
  if (value === undefined) return 'unset';
  return value ? 'yes' : 'no';
}
