import type { UsageWindow } from '#shared/agents.ts';
import type { Failure } from '#shared/turns.ts';
import type { TurnHost, TurnOutcome, TurnRequest } from '../agent.ts';
import { unlessStopped } from '../stoppable.ts';
import { readUsageWindows } from './account.ts';
import { failureOf } from './failures.ts';
import { ItemTranslator } from './items.ts';
import { usageWindowsOf } from './models.ts';
import type {
  AsyncQuestion,
  Input,
  Item,
  Notification,
  RequestId,
  ServerRequest,
  Turn,
  TurnError,
  TurnSettings,
} from './protocol.ts';
import { answerRequest } from './requests.ts';
import type { Thread } from './thread.ts';

/** Left alone, Codex retries a server error for half a minute. This still lets it fall back from WebSocket to HTTP. */
const RETRY_PATIENCE_MS = 10_000;
/** An interrupt takes a fraction of a second. A Codex that ignores one is ended. */
const INTERRUPT_PATIENCE_MS = 3000;

/** One of Relevo's turns. It spans several of Codex's when the user answers a question after Codex has finished. */
export class RunningTurn {
  readonly #thread: Thread;
  readonly #turn: TurnRequest;
  readonly #host: TurnHost;
  readonly #items: ItemTranslator;
  readonly #openRequests = new Map<RequestId, AbortController>();
  /** Withdraws every card that is still open. */
  readonly #withdrawn = new AbortController();
  /** Each gives the answer that is still to be delivered, if any. */
  readonly #lateAnswers: Promise<Input | undefined>[] = [];
  #completion = Promise.withResolvers<Turn>();
  /** Codex's turn, from `turn/started` to `turn/completed`. An interrupt before that fails, and the turn runs on. */
  #activeId: string | undefined;
  #interruptTimer: NodeJS.Timeout | undefined;
  #retries: { count: number; since: number } | undefined;
  #givenUp: Failure | undefined;
  #answeringModel: string | undefined;
  #modelHasActed = false;
  #handedOff = false;
  #windows: UsageWindow[] = [];

  constructor(thread: Thread, turn: TurnRequest, host: TurnHost) {
    this.#thread = thread;
    this.#turn = turn;
    this.#host = host;
    this.#items = new ItemTranslator(thread.options.cwd, (event) => this.#host.emit(event));
  }

  get activeId(): string | undefined {
    return this.#activeId;
  }

  async run(input: Input[], settings: TurnSettings): Promise<TurnOutcome> {
    const { signal } = this.#turn;
    const stop = (): void => this.#interrupt();
    signal.addEventListener('abort', stop);
    try {
      let last = await this.#exchange(input, settings);
      while (last.status === 'completed' && !this.#handedOff) {
        const answers = await this.#awaitLateAnswers();
        if (answers.length === 0 || signal.aborted) break;
        last = await this.#exchange(answers, settings);
      }
      return await this.#conclude(last);
    } finally {
      signal.removeEventListener('abort', stop);
      clearTimeout(this.#interruptTimer);
      this.#withdrawn.abort();
    }
  }

  notification({ method, params }: Notification): void {
    switch (method) {
      case 'turn/started':
        this.#activeId = params.turn.id;
        if (this.#turn.signal.aborted) this.#interrupt();
        return;
      case 'turn/completed':
        this.#activeId = undefined;
        return this.#completion.resolve(params.turn);
      case 'item/started':
        // A background command of an earlier turn can end during this one.
        if (params.turnId !== this.#activeId) return;
        if (params.item.type !== 'userMessage' && params.item.type !== 'contextCompaction') this.#modelActs();
        return this.#items.started(params.item);
      case 'item/completed':
        return params.turnId === this.#activeId ? this.#completed(params.item) : undefined;
      case 'item/agentMessage/delta':
        return this.#items.delta('text', params.itemId, params.delta);
      case 'item/reasoning/summaryTextDelta':
        return this.#items.delta('thinking', params.itemId, params.delta, params.summaryIndex);
      case 'account/rateLimits/updated':
        return this.#showWindows(usageWindowsOf(params.rateLimits));
      case 'model/rerouted': {
        const [requested, answered] = [this.#turn.model.id, params.toModel];
        if (answered === this.#answeringModel) return;
        this.#answeringModel = answered;
        this.#host.emit({ type: 'model', id: answered });
        return this.#host.emit({ type: 'notice', notice: { code: 'modelDiffers', requested, answered } });
      }
      case 'serverRequest/resolved':
        return this.#openRequests.get(params.requestId)?.abort();
      case 'error':
        return params.willRetry ? this.#retrying(params.error) : undefined;
      default:
    }
  }

  async request(request: ServerRequest): Promise<object | undefined> {
    if (this.#withdrawn.signal.aborted) return undefined;
    const { connection, id: threadId } = this.#thread;
    const resolved = new AbortController();
    this.#openRequests.set(request.id, resolved);
    const result = await answerRequest(request, {
      turn: this.#turn,
      host: this.#host,
      cwd: this.#thread.options.cwd,
      signal: AbortSignal.any([resolved.signal, this.#withdrawn.signal]),
      actions: this.#items.actions,
      tellModel(text) {
        const note = { type: 'message', role: 'developer', content: [{ type: 'input_text', text }] };
        return connection.call('thread/inject_items', { threadId, items: [note] });
      },
    });
    this.#openRequests.delete(request.id);
    if (request.method === 'item/tool/call' && result && 'success' in result && result.success) this.#handedOff = true;
    return result;
  }

  async #exchange(input: Input[], settings: TurnSettings): Promise<Turn> {
    const { connection, id: threadId } = this.#thread;
    this.#completion = Promise.withResolvers();
    await connection.call('turn/start', { ...settings, threadId, input });
    return connection.whileAlive(this.#completion.promise);
  }

  async #conclude({ id, status, error }: Turn): Promise<TurnOutcome> {
    const { connection, id: threadId, options } = this.#thread;
    if (this.#turn.signal.aborted || (status === 'interrupted' && !this.#givenUp)) {
      // An interrupt spares the commands that have already yielded to the background.
      await this.#attempt(connection.call('thread/backgroundTerminals/clean', { threadId }));
      return { status: 'stopped' };
    }
    if (status === 'completed') return { status: 'done' };

    const failure: Failure = this.#givenUp ?? (error ? failureOf(error) : { kind: 'other', detail: status });
    // The failed message would stay in the history, and be there twice once it is sent again. An overflow has to
    // stay on record, though: it is what makes Codex compact before the next turn.
    if (!this.#modelHasActed && !options.ephemeral && failure.kind !== 'context-overflow') {
      await this.#attempt(connection.call('thread/revert', { threadId, beforeTurnId: id }));
    }
    if (failure.kind === 'usage-limit') failure.resetsAt = await this.#limitEnd();
    return { status: 'failed', failure };
  }

  /** The error gives the reset only as English words in local time. */
  async #limitEnd(): Promise<number | undefined> {
    const spent = (): number[] => this.#windows.flatMap(({ used = 0, resetsAt }) => (used >= 1 && resetsAt) || []);
    if (spent().length === 0) this.#showWindows((await readUsageWindows(this.#thread.connection)) ?? []);
    return spent().length > 0 ? Math.max(...spent()) : undefined;
  }

  #showWindows(windows: UsageWindow[]): void {
    if (windows.length === 0) return;
    this.#windows = windows;
    this.#host.emit({ type: 'usage-windows', windows });
  }

  #completed(item: Item): void {
    const { id, options } = this.#thread;
    // Codex saves a thread, and can resume it, from its first message on.
    if (item.type === 'userMessage' && !options.ephemeral) this.#host.emit({ type: 'resume', token: id });
    if (item.type === 'agentMessage' && item.questions?.length) {
      this.#lateAnswers.push(this.#attempt(this.#askMeanwhile(item.questions)));
    }
    this.#items.completed(item);
  }

  #modelActs(): void {
    this.#modelHasActed = true;
    if (this.#retries) this.#host.emit({ type: 'activity', activity: undefined });
    this.#retries = undefined;
    if (this.#answeringModel) return;
    this.#answeringModel = this.#turn.model.id;
    this.#host.emit({ type: 'model', id: this.#answeringModel });
  }

  #retrying(error: TurnError): void {
    const failure = failureOf(error);
    const retries = (this.#retries ??= { count: 0, since: performance.now() });
    const hopeless = failure.kind === 'signed-out' || failure.kind === 'model-refused';
    if (hopeless || performance.now() - retries.since > RETRY_PATIENCE_MS) {
      this.#givenUp = failure;
      return this.#interrupt();
    }
    this.#items.abandon();
    this.#host.emit({
      type: 'activity',
      activity: { kind: 'retrying', attempt: ++retries.count, detail: failure.detail },
    });
  }

  /** The model goes on working after this kind of question, and takes the answer as a message from the user. */
  async #askMeanwhile(questions: AsyncQuestion[]): Promise<Input | undefined> {
    const asked = questions.map(({ title, options }) => ({
      text: title,
      options: (options ?? []).map((label) => ({ label })),
    }));
    const answers = await this.#host.ask(asked, this.#withdrawn.signal);
    if (!answers || this.#withdrawn.signal.aborted) return undefined;
    const text = asked.map((question, index) => `${question.text}\n${answers[index]?.join(', ') ?? ''}`).join('\n\n');
    const answer: Input = { type: 'text', text };
    if (!this.#activeId) return answer;
    const { connection, id: threadId } = this.#thread;
    return connection.call('turn/steer', { threadId, expectedTurnId: this.#activeId, input: [answer] }).then(
      () => undefined,
      () => answer,
    );
  }

  async #awaitLateAnswers(): Promise<Input[]> {
    if (this.#lateAnswers.length === 0) return [];
    const answers = this.#thread.connection.whileAlive(Promise.all(this.#lateAnswers.splice(0)));
    return (await unlessStopped(answers, this.#turn.signal))?.filter((answer) => answer !== undefined) ?? [];
  }

  #interrupt(): void {
    const { connection, id: threadId } = this.#thread;
    this.#withdrawn.abort();
    this.#interruptTimer ??= setTimeout(() => void connection.close(), INTERRUPT_PATIENCE_MS);
    if (this.#activeId) void this.#attempt(connection.call('turn/interrupt', { threadId, turnId: this.#activeId }));
  }

  /** For a step whose failure does not change how the turn ends. */
  #attempt<Result>(step: Promise<Result>): Promise<Result | undefined> {
    return step.catch((error: unknown) => {
      this.#thread.log(`codex: ${String(error)}`);
      return undefined;
    });
  }
}
