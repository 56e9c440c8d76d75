import type { Provider } from '#shared/providers.ts';
import { Connection, hideKey } from './connection.ts';
import { discover } from './discovery.ts';
import { fail } from './failure.ts';
import { least, type Announced, type Server } from './servers/server.ts';

export interface LocalAgentOptions {
  provider: Provider;
  storedKey: () => string | undefined;
  /** This process's limit on the context window. The provider's own applies too. */
  contextLimit?: number;
  /** The variables that hold the keys of all the providers, as they are now. */
  keyVariables?: () => string[];
}

/** What an agent and its sessions share: the provider, its key, and the kind of server last found there. */
export class ProviderLink {
  readonly provider: Provider;
  readonly contextLimit: number | undefined;
  private readonly env: NodeJS.ProcessEnv;
  private readonly storedKey: () => string | undefined;
  private readonly keyVariables: () => string[];
  private known: Server | undefined;

  constructor(
    env: NodeJS.ProcessEnv,
    { provider, storedKey, contextLimit, keyVariables = () => [] }: LocalAgentOptions,
  ) {
    this.provider = provider;
    this.contextLimit = least(contextLimit, provider.contextWindow);
    this.env = env;
    this.storedKey = storedKey;
    this.keyVariables = keyVariables;
  }

  /** Reads the key afresh, so a new one works at once. */
  connect(signal: AbortSignal): Connection {
    const { keyVariable, name } = this.provider;
    const key = (keyVariable && this.env[keyVariable]?.trim()) || this.storedKey()?.trim() || undefined;
    // The notice does not name the variable: people paste the key itself there.
    if (keyVariable && !key) throw fail('signed-out', { code: 'serverKeyVariableUnset', provider: name });
    return new Connection(this.provider, key, signal);
  }

  async discover(connection: Connection): Promise<{ server: Server; models: Announced[] }> {
    const found = await discover(connection, Boolean(this.provider.model));
    this.known = found.server;
    return found;
  }

  async server(connection: Connection): Promise<Server> {
    return this.known ?? (await this.discover(connection)).server;
  }

  /** The environment without any provider's key, under whatever name. */
  commandEnv(ownKey: string | undefined): NodeJS.ProcessEnv {
    const variables = [...this.keyVariables(), this.provider.keyVariable];
    const keys = [ownKey, ...variables.map((name) => name && this.env[name]?.trim())].filter(Boolean);
    const holdsKey = (value: string): boolean =>
      keys.some((key) => value.trim() === key || hideKey(value, key) !== value);
    return Object.fromEntries(
      Object.entries(this.env).filter(([name, value = '']) => !variables.includes(name) && !holdsKey(value)),
    );
  }
}
