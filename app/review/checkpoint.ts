import { noticeOf } from '#shared/notices/notice.ts';
import type { Action } from '#shared/turns.ts';
import type { Decision, Workspace } from '../agents/agent.ts';
import type { Repository } from '../git/repository.ts';
import { changedSince } from '../git/working-files.ts';
import type { Services } from '../services.ts';
import { CLOCK_MILLISECONDS } from './authorship.ts';
import { capture, firstCapture, keepChanges } from './capture.ts';
import { storeChanges, type TurnChanges } from './turn-changes.ts';
import { WriteLog, type Call } from './write-log.ts';

interface CheckpointOwner {
  chatId: string;
  turnId: string;
  workspace: Workspace;
  mayWrite: (path: string) => boolean;
}

/** Git's processes would compete with the agent for the processor just as it sends its request. */
const HEAD_START_MILLISECONDS = 150;
/** While a tool runs, the row says so this often. After a kill, that tells the tool's writes from the user's later ones. */
const HEARTBEAT_MILLISECONDS = 1000;
/** Between two looks while the model thinks. In a large repository it grows, so that Git works a tenth of the time. */
const PAUSE = { leastMilliseconds: 1000, timesTheLook: 9 };

/**
 * Records what one turn changes. The snapshots at its two ends are taken while the model thinks, so neither end waits.
 * One more precedes a tool, and keeps what the user has changed since the last out of the turn.
 */
export class Checkpoint {
  /** Awaiting it takes the first snapshot at once, if that has not begun. */
  readonly taken: PromiseLike<unknown> = {
    // oxlint-disable-next-line unicorn/no-thenable -- It must start its work when it is awaited, which a promise cannot.
    then: (resolve, reject) => this.#takeFirst().then(resolve, reject),
  };
  readonly #services: Services;
  readonly #owner: CheckpointOwner;
  readonly #log: WriteLog;
  readonly #headStart: NodeJS.Timeout;
  #heartbeat: NodeJS.Timeout | undefined;
  /** Set only in a turn whose tools do not wait. */
  #nextLook: NodeJS.Timeout | undefined;
  #isEnding = false;
  #first: Promise<void> | undefined;
  /** Set once the first snapshot is taken. */
  #record: { repository: Repository; changes: TurnChanges } | undefined;
  #captures: Promise<void> = Promise.resolve();
  #capturesPending = 0;
  #mayHaveWritten = false;
  #ended = false;
  #failure: unknown;

  constructor(services: Services, owner: CheckpointOwner) {
    this.#services = services;
    this.#owner = owner;
    this.#log = new WriteLog(owner.workspace.cwd);
    this.#headStart = setTimeout(() => void this.#takeFirst(), HEAD_START_MILLISECONDS);
  }

  toolStarted(id: string, action: Action): void {
    if (!this.#ended && this.#log.start(id, action)) this.#noteWriting();
  }

  toolEnded(id: string, failed: boolean): void {
    if (!this.#ended && this.#log.end(id, failed)) this.#captureSoon();
  }

  /** For an agent that stops before every tool. */
  async beforeTool(id: string, action: Action): Promise<void> {
    const call = this.#log.holdById(id, action);
    if (call) await this.#release(call);
  }

  /** For an agent whose tools start unannounced: no snapshot can precede them, so the folder is looked at now and then. */
  keepLooking(pause: number = PAUSE.leastMilliseconds): void {
    if (this.#isEnding || !this.#record) return;
    const look = async (): Promise<void> => {
      const start = Date.now();
      if (!this.#log.isWriting && this.#capturesPending === 0) await this.#queueCapture(false);
      this.keepLooking(Math.max(PAUSE.leastMilliseconds, (Date.now() - start) * PAUSE.timesTheLook));
    };
    this.#nextLook = setTimeout(() => void look(), pause);
  }

  /** The tool does not run until `decide` has allowed it, which may take as long as the user likes. */
  async authorize(action: Action, decide: () => Promise<Decision>): Promise<Decision> {
    const call = this.#log.holdByAction(action);
    if (call) this.#storeSoon();
    const decision = await decide();
    if (call && decision.allowed) await this.#release(call);
    return decision;
  }

  /** Undefined when the turn changed nothing, or there is no repository. */
  async finish(): Promise<TurnChanges | undefined> {
    this.#isEnding = true;
    clearTimeout(this.#headStart);
    clearTimeout(this.#nextLook);
    clearInterval(this.#heartbeat);
    if (this.#log.isWriting) this.#captureSoon();
    if (this.#mayHaveWritten) await this.#captures;
    this.#ended = true;
    if (!this.#mayHaveWritten) return undefined;
    const { chatId, turnId } = this.#owner;
    const { transcript } = this.#services.chats.get(chatId);
    if (this.#failure) {
      for (const notice of [{ code: 'checkpointFailed' } as const, noticeOf(this.#failure)])
        transcript.notice(notice, 'warning');
    }
    if (!this.#record) return undefined;
    const changes = { ...this.#record.changes, writes: this.#log.writes(Date.now()), watch: undefined };
    storeChanges(this.#services.database, chatId, turnId, changes);
    if (changes.ignored)
      transcript.notice({ code: 'ignoredFilesWritten', paths: changes.ignored.join(', ') }, 'warning');
    if (changes.files.length === 0) return undefined;
    this.#services.background(keepChanges(this.#services, this.#record.repository, chatId, changes));
    return changes;
  }

  async #release(call: Call): Promise<void> {
    const isFirst = !this.#first;
    await this.#takeFirst();
    if (!isFirst && !this.#ended && (await this.#needsSnapshot(call))) await this.#queueCapture(true);
    if (this.#isEnding) return;
    this.#log.release(call);
    this.#noteWriting();
  }

  /** An edit names its files, and need not wait for Git if nobody has touched them. */
  async #needsSnapshot({ paths }: Call): Promise<boolean> {
    const { repository, changes } = this.#record ?? {};
    if (!repository || !changes?.watch) return false;
    return !paths || changedSince(repository.folder, paths, changes.watch.since - CLOCK_MILLISECONDS);
  }

  #noteWriting(): void {
    this.#mayHaveWritten = true;
    this.#storeSoon();
    this.#heartbeat ??= setInterval(() => this.#log.isWriting && this.#storeSoon(), HEARTBEAT_MILLISECONDS);
  }

  #takeFirst(): Promise<void> {
    const { workspace } = this.#owner;
    return (this.#first ??= this.#logged(async () => {
      const repository = await this.#services.workspaces.repository(workspace);
      if (typeof repository === 'string') return;
      this.#record = { repository, changes: await firstCapture(repository, workspace.cwd) };
    }));
  }

  /** For other chats, which must know what this one is writing, and for recovery. */
  #storeSoon(): void {
    const { chatId, turnId } = this.#owner;
    const store = (): void => {
      if (!this.#record || !this.#mayHaveWritten || this.#ended) return;
      storeChanges(this.#services.database, chatId, turnId, {
        ...this.#record.changes,
        writes: this.#log.writes(Date.now() + HEARTBEAT_MILLISECONDS * 1.5),
        open: this.#log.isWriting || this.#capturesPending > 0 ? 'behind' : 'current',
      });
    };
    this.#services.background(this.#takeFirst().then(store));
  }

  #captureSoon(): void {
    this.#services.workspaces.forgetFiles();
    this.#storeSoon();
    // One that has not begun will see this tool's work too.
    if (this.#capturesPending <= 1) void this.#queueCapture(false);
  }

  #queueCapture(isAgentWaiting: boolean): Promise<void> {
    this.#capturesPending++;
    this.#captures = this.#captures
      .then(() => this.#logged(() => this.#capture(isAgentWaiting)))
      .then(() => {
        this.#capturesPending--;
        this.#storeSoon();
      });
    return this.#captures;
  }

  async #capture(isAgentWaiting: boolean): Promise<void> {
    await this.#takeFirst();
    const record = this.#record;
    if (!record) return;
    const turn = {
      ...this.#owner,
      writes: () => this.#log.writes(Infinity),
      unheld: () => this.#log.unheld,
      isCertain: () => isAgentWaiting || (!this.#nextLook && this.#log.unheld.length === 0),
    };
    record.changes = await capture(this.#services, record.repository, record.changes, turn);
    this.#failure = undefined;
  }

  /** A turn goes on when Git fails: the chat says so at its end. */
  #logged(work: () => Promise<void>): Promise<void> {
    const working = work();
    this.#services.background(working);
    return working.catch((error: unknown) => {
      this.#failure = error;
    });
  }
}
