import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { AgentStatus, Billing, ModelInfo, UsageWindow } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { Connection } from './connection.ts';
import { listModels, undescribedModel, usageWindowsOf } from './models.ts';
import { type ProviderChoice, readUserConfig, type UserConfig } from './user-config.ts';

type AccountStatus = Omit<AgentStatus, 'id' | 'version' | 'location'>;

/** Codex fetches the list again once its copy is five minutes old, so an older copy means that the fetch failed. */
const CACHE_LIFE_MS = 6 * 60_000;
const USAGE_PATIENCE_MS = 3000;

export async function readAccount(connection: Connection, choice: ProviderChoice): Promise<AccountStatus> {
  const config = await readUserConfig(connection);
  const ownProvider = config.ownProvider && { name: config.ownProvider.name, choice };
  if (ownProvider && choice !== 'default') {
    const { name } = ownProvider;
    return {
      state: 'ready',
      ownProvider,
      billing: { kind: 'third-party', name },
      models: ownModels(await listModels(connection), config),
      notices: choice ? [] : [{ code: 'codexChooseProvider', name }],
    };
  }

  const [billing, models, usageWindows] = await Promise.all([
    readBilling(connection),
    listModels(connection),
    readUsageWindows(connection),
  ]);
  if (!billing) return { state: 'signed-out', ownProvider, models, notices: [{ code: 'codexSignedOut' }] };
  const notices = catalogNotices(models, config);
  const fetchesList = billing.kind === 'subscription' && !config.catalogPath;
  const modelsStale = fetchesList && (await fetchFailed(connection));
  return { state: 'ready', ownProvider, billing, models, modelsStale, usageWindows, notices };
}

/** Undefined unless the account is a ChatGPT plan whose backend answers in time. */
export function readUsageWindows(connection: Connection): Promise<UsageWindow[] | undefined> {
  const windows = connection.call('account/rateLimits/read', undefined).then(
    ({ rateLimits }) => usageWindowsOf(rateLimits),
    () => undefined,
  );
  return Promise.race([windows, setTimeout(USAGE_PATIENCE_MS, undefined, { ref: false })]);
}

/** Undefined when signed out. */
async function readBilling(connection: Connection): Promise<Billing | undefined> {
  const reply = await connection.call('account/read', {}).catch(() => undefined);
  if (!reply) {
    // The call fails while ChatGPT's backend does, which says nothing of the login.
    const { authMethod } = await connection.call('getAuthStatus', {});
    return authMethod ? { kind: authMethod === 'apikey' ? 'api-key' : 'subscription' } : undefined;
  }
  const { account } = reply;
  if (!account) return undefined;
  if (account.type === 'chatgpt') return { kind: 'subscription', plan: account.planType };
  return account.type === 'apiKey' ? { kind: 'api-key' } : { kind: 'third-party', name: account.type };
}

/** When the fetch fails, `model/list` gives the bundled list with no error. Only Codex's log and cache show it. */
async function fetchFailed(connection: Connection): Promise<boolean> {
  const { codexHome } = await connection.ready;
  const cache = await stat(join(codexHome, 'models_cache.json')).catch(() => undefined);
  if (!cache || Date.now() - cache.mtimeMs > CACHE_LIFE_MS) return true;
  return connection.stderr.includes('failed to refresh available models');
}

/** Another provider gives Codex no catalog: unless the user wrote a catalog, `listed` is OpenAI's. */
function ownModels(listed: ModelInfo[], { model, catalogPath }: UserConfig): ModelInfo[] {
  if (!model) return listed;
  const configured = listed.find(({ id }) => id === model) ?? undescribedModel(model);
  const others = catalogPath ? listed.filter(({ id }) => id !== model) : [];
  return [configured, ...others].map((entry) => ({ ...entry, isDefault: entry === configured }));
}

/** No override switches `model_catalog_json` off, so all that is left is to say what it does. */
function catalogNotices(models: ModelInfo[], { catalogPath }: UserConfig): Notice[] {
  const model = models.find(({ isDefault }) => isDefault)?.name;
  return catalogPath && model ? [{ code: 'codexOwnCatalog', path: catalogPath, model }] : [];
}
