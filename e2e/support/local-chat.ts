import { onTestFinished } from 'vitest';
import type { Agent, AgentSession, SessionOptions, TurnOutcome, TurnRequest } from '#app/agents/agent.ts';
import { createLocalAgent } from '#app/agents/local/local-agent.ts';
import { AUTO, type AgentStatus } from '#shared/agents.ts';
import type { Provider } from '#shared/providers.ts';
import type { ScriptedServer } from '../scripted/server.ts';
import { setUpLocalProvider, type LocalProviderOptions } from './local-provider.ts';
import { createRecordingHost, turnRequest, type HostAnswers, type RecordingHost } from './recording-host.ts';
import { createSandbox, type Sandbox } from './sandbox.ts';

export interface LocalChat {
  agent: Agent;
  status: AgentStatus;
  log: string[];
  run(fields?: Partial<TurnRequest>, answers?: HostAnswers): Promise<{ outcome: TurnOutcome; host: RecordingHost }>;
  /** Replaces the session with one that resumes it, as after a restart. */
  reopen(options?: Partial<SessionOptions>): Promise<void>;
}

export function sandboxForTest(): Sandbox {
  const sandbox = createSandbox();
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

/** The local agent on a provider, inspected, with a session on its default model that ends with the test. */
export async function openLocalChat(
  sandbox: Sandbox,
  provider: Omit<Provider, 'name'>,
  { storedKey, contextLimit }: { storedKey?: string; contextLimit?: number } = {},
): Promise<LocalChat> {
  const log: string[] = [];
  const agent = createLocalAgent(
    { env: sandbox.env, home: sandbox.data, log: (line) => log.push(line) },
    { provider: { name: 'local', ...provider }, storedKey: () => storedKey, contextLimit },
  );
  const status = await agent.inspect();
  const model = status.models[0]!;
  let resume: string | undefined;
  const open = (options?: Partial<SessionOptions>): AgentSession =>
    agent.open({ cwd: sandbox.project, trusted: true, status, selection: { model, effort: AUTO }, resume, ...options });
  let session = open();
  onTestFinished(() => session.close());
  return {
    agent,
    status,
    log,
    async run(fields, answers) {
      const host = createRecordingHost(answers);
      const outcome = await session.run(turnRequest({ model, ...fields }), host);
      resume = host.resume ?? resume;
      return { outcome, host };
    },
    async reopen(options) {
      await session.close();
      session = open(options);
    },
  };
}

/** The same on a scripted server of its own. */
export async function openScriptedChat(
  options: LocalProviderOptions & { contextLimit?: number } = {},
): Promise<LocalChat & { sandbox: Sandbox; server: ScriptedServer }> {
  const sandbox = sandboxForTest();
  const server = await setUpLocalProvider(sandbox, { ...options, register: false });
  onTestFinished(() => server.close());
  const { key, settings, contextLimit } = options;
  if (key && settings?.keyVariable) sandbox.env[settings.keyVariable] = key;
  const storedKey = settings?.keyVariable ? undefined : key;
  return {
    sandbox,
    server,
    ...(await openLocalChat(sandbox, { baseUrl: server.url, ...settings }, { storedKey, contextLimit })),
  };
}
