import { access } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import type { Options, Query, SDKUserMessage, Settings } from '@anthropic-ai/claude-agent-sdk/core';
import { execa } from 'execa';
import type { AgentEnvironment, Workspace } from '../agent.ts';
import { environmentFor } from '../locate.ts';
import { MARK_VARIABLE, startReaper } from '../reaper.ts';

export type Sdk = typeof import('@anthropic-ai/claude-agent-sdk/core');

/** The SDK takes some 200 ms to import, which the app's start should not pay. */
export const loadSdk = (): Promise<Sdk> => import('@anthropic-ai/claude-agent-sdk/core');

export interface Installation extends AgentEnvironment {
  program: string;
}

/** `getSettings` is missing from the SDK's types. The pinning tests fail if it goes. */
export interface Control extends Query {
  getSettings(): Promise<{ effective: Settings; applied: { model: string; effort: string | null } }>;
}

export interface ClaudeProcess {
  control: Control;
  send(message: SDKUserMessage): void;
  /** The end of its standard error, which is where it explains a crash. */
  lastWords(): string;
  /** Resolves once the process is gone. */
  end(): Promise<void>;
}

const LAST_WORDS_CHARACTERS = 2000;
const KILL_AFTER_MS = 2000;

export async function startProcess(
  { program, env, log }: Installation,
  { cwd, trusted }: Workspace,
  options: Options,
): Promise<ClaudeProcess> {
  // The SDK blames the program when it is the folder that is missing.
  const [sdk, runnableEnv] = await Promise.all([loadSdk(), environmentFor(program, env), access(cwd)]);
  const inbox = new PassThrough({ objectMode: true });
  let stderr = '';
  let child: { kill(): unknown; exited: Promise<unknown> } | undefined;

  const control = sdk.query({
    prompt: inbox,
    options: {
      ...options,
      pathToClaudeCodeExecutable: program,
      cwd,
      env: { ...runnableEnv, ...(!trusted && UNTRUSTED_ENV) },
      // There is no trust prompt in this mode: a project's hooks, servers and base URL would apply at spawn.
      settingSources: trusted ? ['user', 'project', 'local'] : ['user'],
      additionalDirectories: trusted ? [] : [cwd],
      // The other way to deliver these needs a newer Claude Code.
      settingsDelivery: 'argv',
      mcpServersDelivery: 'argv',
      spawnClaudeCodeProcess(spawn) {
        // Given time to close, it tells the model that its pending permission has failed, which is one more request.
        const reaper = startReaper('KILL');
        const subprocess = execa(spawn.command, spawn.args, {
          cwd: spawn.cwd,
          env: { ...spawn.env, [MARK_VARIABLE]: reaper.mark },
          extendEnv: false,
          buffer: false,
          reject: false,
          forceKillAfterDelay: KILL_AFTER_MS,
        });
        subprocess.stderr.setEncoding('utf8').on('data', (text: string) => {
          stderr = (stderr + text).slice(-LAST_WORDS_CHARACTERS);
          log(`claude: ${text.trimEnd()}`);
        });
        const { nodeChildProcess } = subprocess;
        // SIGTERM lets Claude Code save its history and end its commands.
        child = { kill: () => subprocess.kill('SIGTERM'), exited: reaper.follow(nodeChildProcess) };
        return nodeChildProcess as ReturnType<NonNullable<Options['spawnClaudeCodeProcess']>>;
      },
    },
  }) as Control;

  return {
    control,
    send: (message) => void inbox.write(message),
    lastWords: () => stderr.trim(),
    async end() {
      child?.kill();
      control.close();
      inbox.end();
      await child?.exited;
    },
  };
}

const UNTRUSTED_ENV = {
  // With the folder as an additional directory, this loads its CLAUDE.md and nothing else of its configuration.
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
  // No Git for the prompt's summary either: a repository's configuration can name programs for it to run.
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
};
