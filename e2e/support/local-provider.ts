import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Provider } from '#shared/providers.ts';
import { chatCompletions, type ChatCompletionsOptions } from '../scripted/chat-completions.ts';
import { startScriptedServer, type ScriptedServer } from '../scripted/server.ts';
import type { Sandbox } from './sandbox.ts';

export interface LocalProviderOptions extends ChatCompletionsOptions {
  name?: string;
  /** False leaves it to the test to add the provider, as a user would. */
  register?: boolean;
  /** More of the provider's entry in `providers.json`. */
  settings?: Partial<Provider>;
}

/** Starts a scripted OpenAI-compatible server and makes it one of the sandbox's providers. */
export async function setUpLocalProvider(
  sandbox: Sandbox,
  options: LocalProviderOptions = {},
): Promise<ScriptedServer> {
  const { name = 'local', register = true, settings } = options;
  const server = await startScriptedServer(chatCompletions(options));
  if (register) {
    const path = join(sandbox.data, 'providers.json');
    const others = existsSync(path)
      ? (JSON.parse(readFileSync(path, 'utf8')) as { providers: Provider[] }).providers
      : [];
    sandbox.write(path, { version: 1, providers: [...others, { name, baseUrl: `${server.url}/v1`, ...settings }] });
  }
  return server;
}
