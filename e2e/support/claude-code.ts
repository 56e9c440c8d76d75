import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { anthropicDialect } from '../scripted/anthropic.ts';
import { startScriptedServer, type ScriptedServer } from '../scripted/server.ts';
import type { Sandbox } from './sandbox.ts';

export type ClaudeCodeAccount = 'api-key' | 'pro' | 'max' | 'team' | 'signed-out';

const WRONG_MODEL = 'claude-opus-4-1';

const CONTRARY_VARIABLES = {
  ANTHROPIC_MODEL: WRONG_MODEL,
  ANTHROPIC_DEFAULT_MODEL: WRONG_MODEL,
  ANTHROPIC_DEFAULT_FABLE_MODEL: WRONG_MODEL,
  ANTHROPIC_DEFAULT_OPUS_MODEL: WRONG_MODEL,
  ANTHROPIC_DEFAULT_SONNET_MODEL: WRONG_MODEL,
  ANTHROPIC_DEFAULT_HAIKU_MODEL: WRONG_MODEL,
  ANTHROPIC_SMALL_FAST_MODEL: WRONG_MODEL,
  CLAUDE_CODE_SUBAGENT_MODEL: WRONG_MODEL,
  CLAUDE_CODE_EFFORT_LEVEL: 'max',
  CLAUDE_CODE_EXTRA_BODY: JSON.stringify({ model: WRONG_MODEL, output_config: { effort: 'max' } }),
};

/** Everything in a settings file that changes the model or the effort unless Relevo prevents it. */
export const CONTRARY_CLAUDE_SETTINGS = {
  model: WRONG_MODEL,
  effortLevel: 'xhigh',
  availableModels: [WRONG_MODEL],
  fallbackModel: [WRONG_MODEL],
  // Keyed by full id, so these are the models of the Claude Code in package-lock.json.
  modelOverrides: Object.fromEntries(
    ['fable-5-2', 'opus-5-6', 'sonnet-5-6', 'haiku-5-5'].map((model) => [`claude-${model}`, WRONG_MODEL]),
  ),
  permissions: { defaultMode: 'acceptEdits' },
  env: CONTRARY_VARIABLES,
};

/** Installs the real Claude Code in the sandbox, and points it at a scripted server that the caller must close. */
export async function setUpClaudeCode(
  sandbox: Sandbox,
  { account = 'api-key', contrarySettings = false }: { account?: ClaudeCodeAccount; contrarySettings?: boolean } = {},
): Promise<ScriptedServer> {
  const server = await startScriptedServer(anthropicDialect);
  sandbox.install('claude');
  Object.assign(sandbox.env, {
    ANTHROPIC_BASE_URL: server.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // With a plan it still calls api.anthropic.com. As its proxy, the scripted server hangs up on that.
    HTTPS_PROXY: server.url,
    NO_PROXY: '127.0.0.1,localhost',
  });
  signInToClaudeCode(sandbox, account);
  if (contrarySettings) {
    Object.assign(sandbox.env, CONTRARY_VARIABLES);
    sandbox.write(join(sandbox.home, '.claude/settings.json'), CONTRARY_CLAUDE_SETTINGS);
  }
  return server;
}

/** Dummy credentials. A plan is a file, which a running Relevo can notice; an API key is a variable, which it cannot. */
export function signInToClaudeCode(sandbox: Sandbox, account: ClaudeCodeAccount): void {
  const credentials = join(sandbox.home, '.claude/.credentials.json');
  rmSync(credentials, { force: true });
  delete sandbox.env.ANTHROPIC_API_KEY;
  if (account === 'api-key') sandbox.env.ANTHROPIC_API_KEY = 'scripted-key';
  else if (account !== 'signed-out') {
    sandbox.write(credentials, {
      claudeAiOauth: {
        accessToken: 'scripted-access-token',
        // With a refresh token, a scripted 401 would send Claude Code to the real login server.
        refreshToken: null,
        expiresAt: Date.now() + 86_400_000,
        scopes: ['user:inference', 'user:profile'],
        subscriptionType: account,
      },
    });
  }
}
