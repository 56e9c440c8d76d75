import type { AgentStatus } from '#shared/agents.ts';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import { agentReport } from './agent-report.ts';
import { withCore } from './client.ts';
import { say, t } from './output.ts';
import { UsageError } from './usage.ts';

export interface ProviderOptions {
  baseUrl: string;
  model?: string;
  keyEnv?: string;
  contextWindow?: number;
  thinking?: 'on' | 'off';
}

export function listProviders(): Promise<void> {
  return withCore(async (api) => {
    const { providers, problems } = await api.app.get({});
    if (providers.length === 0 && problems.length === 0) say(t.noProviders);
    const reports = providers.map(async (provider) => {
      const refused = (error: unknown): AgentStatus => ({
        id: provider.name,
        state: 'unreachable',
        models: [],
        notices: [noticeOfCall(error)],
      });
      return agentReport(await api.providers.test({ provider }).catch(refused));
    });
    for (const report of await Promise.all(reports)) say(report);
  });
}

/** A server that does not answer is saved all the same: it may just not be running yet. */
export function addProvider(name: string, { keyEnv, thinking, ...options }: ProviderOptions): Promise<void> {
  // `--key-env $KEY` is an easy slip, and would write the key into providers.json.
  const isName = keyEnv === undefined || keyEnv in process.env || /^[A-Z_][A-Z\d_]*$/.test(keyEnv);
  if (!isName) throw new UsageError(t.notAVariable);
  return withCore(async (api) => {
    const provider = { name, ...options, keyVariable: keyEnv, thinking: thinking && thinking === 'on' };
    await api.providers.save({ provider });
    say(t.providerAdded(name.trim()));
    const status = (await api.app.get({})).agents.find(({ id }) => id === name.trim());
    if (status) say(agentReport(status));
  });
}

export function removeProvider(name: string): Promise<void> {
  return withCore(async (api) => {
    await api.providers.remove({ name });
    say(t.providerRemoved(name));
  });
}

export function chooseCodexProvider(codexProvider: 'own' | 'default'): Promise<void> {
  return withCore(async (api) => {
    await api.app.setPreferences({ codexProvider });
    say(t.codexUses[codexProvider]);
  });
}
