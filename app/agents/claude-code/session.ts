import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import { agentName, CLAUDE } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Failure } from '#shared/turns.ts';
import type { AgentSession, ModelSelection, SessionOptions, TurnHost, TurnOutcome, TurnRequest } from '../agent.ts';
import { FailureError } from '../failure-error.ts';
import { unlessStopped } from '../stoppable.ts';
import { bookmarkOf, rewoundTo, tokenOf, type Bookmark } from './bookmark.ts';
import { connect, type Connection } from './connection.ts';
import { detailOf } from './failures.ts';
import type { ActiveTurn } from './permissions.ts';
import { loadSdk, type ClaudeProcess, type Installation } from './process.ts';
import { promptOf, type Prompt } from './prompt.ts';
import { sessionOptions } from './session-options.ts';
import { hasSkill } from './skills.ts';
import { startExchange, type Exchange } from './turn.ts';

interface Ready {
  process: ClaudeProcess;
  prompt: Prompt;
  effort: string;
}

export function openSession(install: () => Promise<Installation>, options: SessionOptions): AgentSession {
  const resumed = options.resume === undefined ? {} : bookmarkOf(options.resume);
  let bookmark: Bookmark = resumed ?? {};
  let usable = true;
  let spawned: ClaudeProcess | undefined;
  let connection: Promise<Connection> | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let turn: ActiveTurn | undefined;
  let exchange: Exchange | undefined;
  /** The instructions that the model is known to have, and the last effort that the user was warned of. */
  const told: { role?: string; effort?: string } = {};

  /** Changes to the process go one after another. */
  function enqueue<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = queue.then(step);
    queue = result.catch(() => {});
    return result;
  }

  function onMessage(message: SDKMessage): void {
    if (message.type === 'system' && message.subtype === 'compact_boundary') told.role = undefined;
    if (exchange) exchange.receive(message);
    // Nobody could see or stop a turn that Claude Code started by itself.
    else if (message.type === 'system' && message.subtype === 'init') spawned?.control.interrupt().catch(() => {});
  }

  async function start(selection: ModelSelection): Promise<Connection> {
    if (!resumed) throw new FailureError({ kind: 'session-lost', detail: `Not a resume token: ${options.resume}` });
    const [installation, sdk] = await Promise.all([install(), loadSdk()]);
    let own: ClaudeProcess | undefined;
    return connect({
      installation,
      session: options,
      options: sessionOptions(sdk, options, () => turn),
      selection,
      bookmark,
      onMessage,
      onSpawn(process) {
        spawned = own = process;
        if (!usable) void process.end();
      },
      onEnd(failure) {
        if (own !== spawned) return;
        exchange?.abandon(usable ? { status: 'failed', failure } : { status: 'stopped' });
        usable = false;
      },
    });
  }

  async function select(selection: ModelSelection): Promise<Connection> {
    const { id, name } = selection.model;
    if (options.status.models.some((model) => model.id === id && model.unavailable)) {
      throw new FailureError({ kind: 'model-refused', detail: `${name} is not available.` });
    }
    const current = await (connection ??= start(selection));
    if (await current.select(selection)) return current;
    // A hook of the user's vetoes switches, but has no say in the model that a process starts on.
    spawned = undefined;
    await current.process.end();
    const fresh = await (connection = start(selection));
    await fresh.select(selection);
    return fresh;
  }

  async function getReady(request: TurnRequest): Promise<Ready> {
    const withRole = request.instructions !== told.role || (!request.text.trim() && !request.briefing);
    const prompt = await promptOf(request, { withRole }).catch((error: unknown) => {
      throw new FailureError({ kind: 'other', detail: detailOf(error) });
    });
    const selected = await select(request);
    const { skill } = request;
    if (skill && !(await hasSkill(selected.process.control, skill))) {
      throw new FailureError({ kind: 'other', detail: skill, notice: { code: 'claudeSkillMissing', skill } });
    }
    // The commands written in a skill run as it loads.
    if (skill) await request.checkpoint;
    return { process: selected.process, prompt, effort: await selected.arm(request) };
  }

  async function converse(request: TurnRequest, host: TurnHost): Promise<TurnOutcome> {
    const ready = await unlessStopped(
      enqueue(() => getReady(request)),
      request.signal,
    );
    if (!ready || request.signal.aborted) return { status: 'stopped' };
    if (!usable) throw new Error('Claude Code ended.');
    warnOfEffort(request.effort, ready.effort, host);

    const before = bookmark;
    const keep = (next: Bookmark): void => {
      if (!options.ephemeral) host.emit({ type: 'resume', token: tokenOf((bookmark = next)) });
    };
    told.role = request.instructions;
    exchange = startExchange({ ...ready, request, host, cwd: options.cwd, onEntry: keep });
    const { outcome, answered } = await exchange.ending;
    exchange = undefined;
    if (!answered) told.role = undefined;
    if (outcome.status !== 'failed') return outcome;
    // The failed prompt stays in the history, and only a new process can drop it or take up a new login.
    if (!answered) keep(rewoundTo(before));
    if (!answered || outcome.failure.kind === 'signed-out') await session.close();
    return outcome;
  }

  function warnOfEffort(requested: string, applied: string, host: TurnHost): void {
    const change = `${requested} ${applied}`;
    if (requested !== applied && change !== told.effort) {
      host.emit({ type: 'notice', notice: { code: 'effortDiffers', agent: agentName(CLAUDE), requested, applied } });
    }
    told.effort = change;
  }

  const session: AgentSession = {
    get usable() {
      return usable;
    },
    prepare(selection, restricted) {
      if (!usable || turn) return;
      const getAhead = async (): Promise<void> => {
        const selected = await select(selection);
        // The turn arms again, but finds nothing to change and the settings already read.
        if (restricted !== undefined && !turn) await selected.arm({ restricted });
      };
      // Whatever fails here fails again in the turn, which can report it. A process that died is replaced instead.
      void enqueue(getAhead).catch((error: unknown) => {
        if (!turn && failureOf(error).kind === 'crashed') usable = false;
      });
    },
    async run(request, host) {
      turn = { request, host };
      try {
        return await converse(request, host);
      } catch (error) {
        const failure = failureOf(error);
        if (failure.kind === 'crashed' || failure.kind === 'session-lost') await session.close();
        return { status: 'failed', failure };
      } finally {
        turn = undefined;
      }
    },
    async close() {
      usable = false;
      await spawned?.end();
      // A start that was under way ends its own process as soon as it has one.
      await connection?.catch(() => {});
    },
  };
  session.prepare(options.selection);
  return session;
}

function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  return { kind: 'crashed', detail: detailOf(error), ...(error instanceof NoticeError && { notice: error.notice }) };
}
