import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { codexFile, type CodexServer, setUpCodex } from '#e2e/support/codex.ts';
import { createRecordingHost, type HostAnswers, type RecordingHost, turnRequest } from '#e2e/support/recording-host.ts';
import { createSandbox, type Sandbox } from '#e2e/support/sandbox.ts';
import { AUTO, type ModelInfo } from '#shared/agents.ts';
import type { Agent, AgentSession, SessionOptions, TurnOutcome, TurnRequest } from '../agent.ts';
import { createCodex } from './codex.ts';
import type { ProviderChoice } from './user-config.ts';

interface Conversation {
  session: AgentSession;
  models: ModelInfo[];
  run(fields?: Partial<TurnRequest>, answers?: HostAnswers): Promise<{ outcome: TurnOutcome; host: RecordingHost }>;
}

interface Bench {
  sandbox: Sandbox;
  server: CodexServer;
  agent: Agent;
  settings: { choice?: ProviderChoice; path?: string };
  inProject(file: string): string;
  /** Adds top-level keys and tables to the user's config.toml. */
  configure(keys: string, tables?: string): void;
  open(options?: Partial<SessionOptions>): Promise<Conversation>;
}

/** The real Codex in a sandbox that lasts as long as the current test. */
export async function codexBench(setup?: Parameters<typeof setUpCodex>[1]): Promise<Bench> {
  const sandbox = createSandbox();
  const server = await setUpCodex(sandbox, setup);
  const settings: Bench['settings'] = {};
  const agent = createCodex(
    { env: sandbox.env, home: sandbox.data, log: () => {} },
    { configuredPath: () => settings.path, providerChoice: () => settings.choice },
  );
  const sessions: AgentSession[] = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    await server.close();
    sandbox.remove();
  });
  return {
    sandbox,
    server,
    agent,
    settings,
    inProject: (file) => join(sandbox.project, file),
    configure(keys, tables = '') {
      const path = codexFile(sandbox, 'config.toml');
      sandbox.write(path, `${keys}\n${readFileSync(path, 'utf8')}\n${tables}\n`);
    },
    async open(options) {
      const status = options?.status ?? (await agent.inspect());
      const [model] = status.models as [ModelInfo];
      const selection = { model, effort: AUTO };
      const session = agent.open({ cwd: sandbox.project, trusted: true, status, selection, ...options });
      sessions.push(session);
      return {
        session,
        models: status.models,
        async run(fields, answers) {
          const host = createRecordingHost(answers);
          return { outcome: await session.run(turnRequest({ model, ...fields }), host), host };
        },
      };
    },
  };
}
