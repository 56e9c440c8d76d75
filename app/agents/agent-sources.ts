import { CLAUDE, CODEX } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Provider } from '#shared/providers.ts';
import type { Preferences } from '#shared/views.ts';
import type { Host } from '../host.ts';
import type { Providers } from '../providers/providers.ts';
import type { AgentSource } from './agent-registry.ts';
import type { Agent, AgentEnvironment } from './agent.ts';
import type { LocalAgentOptions } from './local/provider-link.ts';
import { claudeCodeLogin, codexLogin } from './login-trace.ts';

/** The only place that names the adapters. Each is loaded when it is first needed. */
export function agentSources(
  environment: AgentEnvironment,
  host: Host,
  { agentPaths, codexProvider }: Preferences,
  providers: Providers,
): AgentSource[] {
  const { checkout } = host;
  const contextLimit = contextLimitOf(host);
  const keyVariables = (): string[] =>
    [...providers.file.value.providers, ...providers.list()].flatMap(({ keyVariable }) => keyVariable ?? []);
  return [
    {
      id: CLAUDE,
      configuration: JSON.stringify([agentPaths.claude]),
      login: () => claudeCodeLogin(host.env),
      load: async () => {
        const { createClaudeCode } = await import('./claude-code/claude-code.ts');
        return createClaudeCode(environment, { checkout, configuredPath: () => agentPaths.claude || undefined });
      },
    },
    {
      id: CODEX,
      configuration: JSON.stringify([agentPaths.codex, codexProvider]),
      login: () => codexLogin(host.env),
      load: async () => {
        const { createCodex } = await import('./codex/codex.ts');
        const configuredPath = (): string | undefined => agentPaths.codex || undefined;
        return createCodex(environment, { checkout, configuredPath, providerChoice: () => codexProvider });
      },
    },
    ...providers.views().map(({ hasStoredKey, ...provider }) => ({
      id: provider.name,
      configuration: JSON.stringify([provider, hasStoredKey]),
      load: () =>
        loadProvider(environment, provider, () => providers.storedKey(provider), { contextLimit, keyVariables }),
    })),
  ];
}

export async function loadProvider(
  environment: AgentEnvironment,
  provider: Provider,
  storedKey: () => string | undefined,
  more?: Pick<LocalAgentOptions, 'contextLimit' | 'keyVariables'>,
): Promise<Agent> {
  const { createLocalAgent } = await import('./local/local-agent.ts');
  return createLocalAgent(environment, { provider, storedKey, ...more });
}

/** The flag beats the variable. */
export function contextLimitOf({ env, overrides }: Host): number | undefined {
  if (overrides?.contextLimit) return overrides.contextLimit;
  const text = env.RELEVO_CONTEXT_WINDOW?.trim();
  if (!text) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new NoticeError({ code: 'contextLimitInvalid', value: text });
  return Number(text);
}
