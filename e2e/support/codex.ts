import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { responsesDialect } from '../scripted/openai-responses.ts';
import type { RawReply } from '../scripted/script.ts';
import { type HttpCall, type ScriptedServer, startScriptedServer } from '../scripted/server.ts';
import type { Sandbox } from './sandbox.ts';

type CodexAccount = 'api-key' | 'chatgpt' | 'signed-out';

export interface CodexServer extends ScriptedServer {
  /**
   * What a ChatGPT account lists: these of Codex's bundled models in this order, all of them, or an error. It also
   * empties Codex's cache, which would hide the change for five minutes.
   */
  listModels(models: string[] | 'all' | 'failing'): void;
  /** While true, ChatGPT's backend gives an error for the account and its usage. */
  backendDown: boolean;
}

/** None of these may reach a request. */
const CONTRARY_SETTINGS = `model = "gpt-5.6-luna"
model_reasoning_effort = "xhigh"
service_tier = "fast"
review_model = "gpt-5.6-luna"
approval_policy = "never"
approvals_reviewer = "auto_review"
sandbox_mode = "danger-full-access"
developer_instructions = "CONTRARY INSTRUCTIONS"
`;

/** Installs the real Codex in the sandbox, pointed at a new scripted server. The default account is an API key. */
export async function setUpCodex(
  sandbox: Sandbox,
  { account = 'api-key', contrarySettings = false }: { account?: CodexAccount; contrarySettings?: boolean } = {},
): Promise<CodexServer> {
  let listed: Parameters<CodexServer['listModels']>[0] = 'all';

  function serve({ path }: HttpCall): RawReply | undefined {
    if (path.includes('/wham/') && server.backendDown) return { status: 500, body: {} };
    if (path.endsWith('/wham/accounts/check')) return { status: 200, body: ACCOUNTS };
    if (path.endsWith('/wham/usage')) return { status: 200, body: usage() };
    if (path.endsWith('/oauth/token')) return { status: 401, body: { error: { code: 'refresh_token_expired' } } };
    if (!path.endsWith('/models')) return undefined;
    if (listed === 'failing') return { status: 403, body: { error: { message: 'The list is not available.' } } };
    const all = bundledCodexModels(sandbox);
    const chosen = (slug: string, priority: number): object => ({ ...all.find((m) => m.slug === slug), priority });
    return { status: 200, body: { models: listed === 'all' ? all : listed.map(chosen) } };
  }

  const scripted = await startScriptedServer({ ...responsesDialect, serve });
  const server: CodexServer = Object.assign(scripted, {
    backendDown: false,
    listModels(models: typeof listed) {
      listed = models;
      rmSync(codexFile(sandbox, 'models_cache.json'), { force: true });
    },
  });
  sandbox.install('codex');
  sandbox.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${server.url}/oauth/token`;
  sandbox.write(
    codexFile(sandbox, 'config.toml'),
    `${contrarySettings ? CONTRARY_SETTINGS : ''}openai_base_url = "${server.url}/v1"
chatgpt_base_url = "${server.url}/backend-api"
analytics.enabled = false
features.plugins = false
features.apps = false
`,
  );
  signInToCodex(sandbox, account);
  return server;
}

/** What `codex login` and `codex logout` leave on disk, with dummy credentials. */
export function signInToCodex(sandbox: Sandbox, account: CodexAccount): void {
  const path = codexFile(sandbox, 'auth.json');
  if (account === 'signed-out') return rmSync(path, { force: true });
  sandbox.write(path, account === 'chatgpt' ? chatGptLogin() : { auth_mode: 'apikey', OPENAI_API_KEY: 'dummy' });
}

export function codexFile(sandbox: Sandbox, name: string): string {
  return join(sandbox.home, '.codex', name);
}

let bundled: { slug: string }[] | undefined;

/** The entries of the catalog that ships with Codex. */
export function bundledCodexModels({ bin, env, home }: Sandbox): { slug: string }[] {
  if (bundled) return bundled;
  const options = { env, extendEnv: false, cwd: home };
  const { stdout } = execaSync(join(bin, 'codex'), ['debug', 'models', '--bundled'], options);
  bundled = (JSON.parse(stdout) as { models: { slug: string }[] }).models;
  return bundled;
}

const ACCOUNTS = {
  accounts: [
    {
      id: 'account',
      plan_type: 'plus',
      workspace_backend_origin: 'https://localhost',
      account_routing_override: 'NO_CONSTRAINT',
    },
  ],
  account_ordering: ['account'],
  default_account_id: 'account',
};

function usage(): object {
  const window = (percent: number, seconds: number): object => ({
    used_percent: percent,
    limit_window_seconds: seconds,
    reset_after_seconds: 3600,
    reset_at: Math.floor(Date.now() / 1000) + 3600,
  });
  const windows = { primary_window: window(25, 5 * 3600), secondary_window: window(10, 7 * 24 * 3600) };
  return { plan_type: 'plus', rate_limit: { allowed: true, limit_reached: false, ...windows } };
}

function chatGptLogin(): object {
  const claims = {
    email: 'test@example.invalid',
    exp: Math.floor(Date.now() / 1000) + 24 * 3600,
    'https://api.openai.com/auth': {
      chatgpt_plan_type: 'plus',
      chatgpt_account_id: 'account',
      chatgpt_user_id: 'user',
    },
  };
  const parts = [{ alg: 'none' }, claims, 'unsigned'];
  const token = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return {
    auth_mode: 'chatgpt',
    tokens: { id_token: token, access_token: token, refresh_token: 'dummy', account_id: 'account' },
    last_refresh: new Date().toISOString(),
  };
}
