import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { ScriptedServer } from '#e2e/scripted/server.ts';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { createRecordingHost, turnRequest, type HostAnswers, type RecordingHost } from '#e2e/support/recording-host.ts';
import { createSandbox, type Sandbox } from '#e2e/support/sandbox.ts';
import { AUTO, type AgentStatus } from '#shared/agents.ts';
import type { Agent, AgentSession, SessionOptions, TurnOutcome, TurnRequest } from '../agent.ts';
import { createClaudeCode } from './claude-code.ts';

interface Bench {
  sandbox: Sandbox;
  server: ScriptedServer;
  agent: Agent;
  writeSettings(settings: object): void;
  writeSkill(folder: string, name: string, frontMatter?: string, body?: string): void;
  openChat(options?: Partial<SessionOptions>): Promise<Chat>;
}

interface Chat {
  status: AgentStatus;
  /** The id that an alias must have on the wire. */
  idOf(alias: string): string | undefined;
  /** Runs a turn as the core does, resuming in a new session when the last is no longer usable. */
  send(
    fields?: Partial<TurnRequest> & { on?: string },
    answers?: HostAnswers,
  ): Promise<RecordingHost & { outcome: TurnOutcome }>;
  close(): Promise<void>;
}

/** The real Claude Code on a computer of its own, until the test ends. */
export async function createBench(setUp?: Parameters<typeof setUpClaudeCode>[1]): Promise<Bench> {
  const sandbox = createSandbox();
  const server = await setUpClaudeCode(sandbox, setUp);
  onTestFinished(() => server.close().then(() => sandbox.remove()));
  const environment = { env: sandbox.env, home: sandbox.data, log: () => {} };
  const agent = createClaudeCode(environment, { configuredPath: () => undefined });

  async function openChat(options?: Partial<SessionOptions>): Promise<Chat> {
    const status = await agent.inspect();
    const modelOf = (alias: string): TurnRequest['model'] => status.models.find(({ id }) => id === alias)!;
    let resume = options?.resume;
    const selection = { model: modelOf('sonnet'), effort: AUTO };
    const open = (): AgentSession =>
      agent.open({ cwd: sandbox.project, trusted: true, status, selection, ...options, resume });
    let session = open();
    onTestFinished(() => session.close());
    return {
      status,
      idOf: (alias) => modelOf(alias).resolvedId,
      async send({ on = 'sonnet', ...fields } = {}, answers) {
        if (!session.usable) session = open();
        const host = createRecordingHost(answers);
        const outcome = await session.run(turnRequest({ model: modelOf(on), ...fields }), host);
        resume = host.resume ?? resume;
        return Object.assign(host, { outcome });
      },
      close: () => session.close(),
    };
  }

  return {
    sandbox,
    server,
    agent,
    openChat,
    writeSettings: (settings) => void sandbox.write(join(sandbox.home, '.claude/settings.json'), settings),
    writeSkill(folder, name, frontMatter = '', body = `The body of ${name}: $ARGUMENTS`) {
      const path = join(folder, '.claude/skills', name, 'SKILL.md');
      sandbox.write(path, `---\ndescription: About ${name}\n${frontMatter}\n---\n${body}\n`);
    },
  };
}
