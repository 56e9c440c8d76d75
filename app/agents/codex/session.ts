import type { Notice } from '#shared/notices/notice.ts';
import type { AgentEnvironment, AgentSession, SessionOptions, TurnHost, TurnOutcome, TurnRequest } from '../agent.ts';
import { unlessStopped } from '../stoppable.ts';
import type { Connection, Listener } from './connection.ts';
import { CodexError, failureOfThrown } from './failures.ts';
import { TokenMeter } from './meter.ts';
import type { Input, Notification, ServerRequest } from './protocol.ts';
import { sandboxOf, sealedProfileSettings, SESSION_SETTINGS, turnSettings } from './settings.ts';
import { listSkills } from './skills.ts';
import { loadThread, type Thread } from './thread.ts';
import { RunningTurn } from './turn.ts';
import { gitVariables } from './untrusted-git.ts';
import { type ProviderChoice, providerSettings } from './user-config.ts';
import { hasStandingRules, trustSetting } from './workspace.ts';

export interface Launcher {
  environment: AgentEnvironment;
  providerChoice(): ProviderChoice;
  launch(settings: string[], listener: Listener, variables: NodeJS.ProcessEnv): Promise<Connection>;
}

/** One Codex process with one thread. */
export class CodexSession implements AgentSession {
  readonly #launcher: Launcher;
  readonly #choice: ProviderChoice;
  readonly #options: SessionOptions;
  readonly #launched: Promise<{ connection: Connection; standingRules: boolean }>;
  readonly #thread: Promise<Thread>;
  readonly #meter = new TokenMeter();
  /** What came up while no turn was there to tell. */
  readonly #untold: Notice[] = [];
  #current: { running: RunningTurn; threadId: string; turn: TurnRequest; host: TurnHost } | undefined;
  #connection: Connection | undefined;
  #sealed = false;
  #spent = false;

  constructor(launcher: Launcher, options: SessionOptions) {
    this.#launcher = launcher;
    this.#options = options;
    this.#choice = launcher.providerChoice();
    this.#launched = this.#launch();
    this.#thread = this.#load();
    // The first turn reports the failure.
    this.#thread.catch(() => this.close());
  }

  get usable(): boolean {
    return !this.#spent && this.#connection?.alive !== false && this.#launcher.providerChoice() === this.#choice;
  }

  /** Nothing to do: a turn carries its model, and a change of model costs Codex no time. */
  prepare(): void {}

  async run(turn: TurnRequest, host: TurnHost): Promise<TurnOutcome> {
    const outcome = await this.#run(turn, host).catch((error: unknown): TurnOutcome => {
      // Whatever Codex is doing now, nobody would be watching it.
      this.#spent = true;
      return turn.signal.aborted ? { status: 'stopped' } : { status: 'failed', failure: failureOfThrown(error) };
    });
    this.#current = undefined;
    // A running Codex never sees a new login.
    if (this.#spent || (outcome.status === 'failed' && outcome.failure.kind === 'signed-out')) await this.close();
    return outcome;
  }

  async close(): Promise<void> {
    this.#spent = true;
    const launched = await this.#launched.catch(() => undefined);
    await launched?.connection.close();
  }

  async #launch(): Promise<{ connection: Connection; standingRules: boolean }> {
    const { env, home } = this.#launcher.environment;
    // Signed out, Codex would still send the conversation, and fail only after its retries.
    if (this.#options.status.state === 'signed-out')
      throw CodexError.fromNotice('signed-out', { code: 'codexSignedOut' });
    const [trust, standingRules, variables] = await Promise.all([
      trustSetting(this.#options),
      hasStandingRules(this.#options, env),
      gitVariables(this.#options, env),
    ]);
    const sealing = standingRules ? sealedProfileSettings(home) : [];
    const connection = await this.#launcher.launch(
      [...SESSION_SETTINGS, ...providerSettings(this.#choice), trust, ...sealing],
      {
        notification: (notification) => this.#notification(notification),
        request: (request) => this.#request(request),
      },
      variables,
    );
    this.#connection = connection;
    return { connection, standingRules };
  }

  async #load(): Promise<Thread> {
    const { connection, standingRules } = await this.#launched;
    const id = await loadThread(connection, this.#options, this.#choice);
    const { log } = this.#launcher.environment;
    return { id, connection, options: this.#options, log, standingRules };
  }

  async #run(turn: TurnRequest, host: TurnHost): Promise<TurnOutcome> {
    const prepared = await unlessStopped(this.#prepareTurn(turn, host), turn.signal);
    if (!prepared || turn.signal.aborted) return { status: 'stopped' };
    const { thread, input } = prepared;
    const sealed = turn.restricted && thread.standingRules;
    if (this.#sealed && !sealed) {
      // Codex carries a denied path over to every later sandbox, until one has no limits.
      const sandboxPolicy = { type: 'dangerFullAccess' } as const;
      await thread.connection.call('thread/settings/update', { threadId: thread.id, sandboxPolicy });
    }
    this.#sealed = sealed;
    const running = new RunningTurn(thread, turn, host);
    this.#current = { running, threadId: thread.id, turn, host };
    for (const notice of this.#untold.splice(0)) host.emit({ type: 'notice', notice });
    return running.run(input, turnSettings(turn, sealed));
  }

  async #prepareTurn(turn: TurnRequest, host: TurnHost): Promise<{ thread: Thread; input: Input[] }> {
    const thread = await this.#thread;
    const input: Input[] = [
      { type: 'text', text: turn.text },
      ...turn.images.map(({ path }): Input => ({ type: 'localImage', path })),
    ];
    if (turn.skill) {
      const skill = (await listSkills(thread.connection, thread.options.cwd)).find(({ name }) => name === turn.skill);
      if (!skill) throw CodexError.fromNotice('other', { code: 'codexSkillMissing', name: turn.skill });
      input.push({ type: 'skill', name: skill.name, path: skill.path });
    }
    // Otherwise every write passes through an approval, which does the waiting.
    const writesUnasked = sandboxOf(turn).type !== 'readOnly' || (thread.standingRules && !turn.restricted);
    if (writesUnasked) {
      await turn.checkpoint;
      host.toolsWillNotWait?.();
    }
    return { thread, input };
  }

  #notification(notification: Notification): void {
    const { method, params } = notification;
    const current = this.#current;
    if (method === 'mcpServer/startupStatus/updated') {
      if (params.status !== 'failed') return;
      const notice: Notice = { code: 'codexMcpFailed', name: params.name };
      return current ? current.host.emit({ type: 'notice', notice }) : void this.#untold.push(notice);
    }
    if (current && 'threadId' in params && params.threadId !== current.threadId) return;
    if (method !== 'thread/tokenUsage/updated') return current?.running.notification(notification);
    // The meter reads between turns too: a resume reports what the thread had spent before.
    const events = this.#meter.read(params.tokenUsage, (current?.turn ?? this.#options.selection).model);
    if (params.turnId === current?.running.activeId) for (const event of events) current.host.emit(event);
  }

  async #request(request: ServerRequest): Promise<object | undefined> {
    return this.#current?.running.request(request);
  }
}
