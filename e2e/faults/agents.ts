import { setUpClaudeCode } from '../support/claude-code.ts';
import { setUpCodex } from '../support/codex.ts';
import { useServer } from '../support/core-client.ts';
import { setUpLocalProvider } from '../support/local-provider.ts';
import type { Sandbox } from '../support/sandbox.ts';
import type { ScriptedServer } from '../scripted/server.ts';

export const AGENTS = ['claude', 'codex', 'local'] as const;
export type AgentKind = (typeof AGENTS)[number];

/** Installs the real agent in the sandbox, on a scripted server that ends with the test. */
export function useAgent(sandbox: Sandbox, agent: AgentKind): Promise<ScriptedServer> {
  const setUp = { claude: setUpClaudeCode, codex: setUpCodex, local: setUpLocalProvider }[agent];
  return useServer<ScriptedServer>(setUp(sandbox));
}
