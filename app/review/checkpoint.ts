import { noticeOf } from '#shared/notices/notice.ts';
import type { Action } from '#shared/turns.ts';
import type { Workspace } from '../agents/agent.ts';
import type { Repository } from '../git/repository.ts';
import { takeSnapshot } from '../git/snapshots.ts';
import type { Services } from '../services.ts';
import { capture, keepChanges } from './capture.ts';
import { storeChanges, type TurnChanges } from './turn-changes.ts';
import { WriteLog } from './write-log.ts';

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

/** Records what one turn changes. The snapshots are taken while the model thinks, so neither end of the turn waits. */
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
  readonly #stopListening: () => void;
  #heartbeat: NodeJS.Timeout | undefined;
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
    this.#stopListening = services.chats.get(owner.chatId).events.listen((event) => {
      if (event.type !== 'entry' || event.entry.kind !== 'permission') return;
      this.#log.permission(event.entry);
      this.#storeSoon();
    });
  }

  toolStarted(id: string, action: Action): void {
    if (this.#ended || !this.#log.start(id, action)) return;
    this.#mayHaveWritten = true;
    this.#storeSoon();
    this.#heartbeat ??= setInterval(() => this.#log.isWriting && this.#storeSoon(), HEARTBEAT_MILLISECONDS);
  }

  toolEnded(id: string): void {
    if (!this.#ended && this.#log.end(id)) this.#captureSoon();
  }

  /** Undefined when the turn changed nothing, or there is no repository. */
  async finish(): Promise<TurnChanges | undefined> {
    clearTimeout(this.#headStart);
    clearInterval(this.#heartbeat);
    this.#stopListening();
    if (this.#log.isWriting) this.#captureSoon();
    await this.#captures;
    this.#ended = true;
    if (!this.#mayHaveWritten) return undefined;
    const { chatId, turnId } = this.#owner;
    if (this.#failure) {
      const { transcript } = this.#services.chats.get(chatId);
      for (const notice of [{ code: 'checkpointFailed' } as const, noticeOf(this.#failure)])
        transcript.notice(notice, 'warning');
    }
    if (!this.#record) return undefined;
    const changes = { ...this.#record.changes, writes: this.#log.writes(Date.now()) };
    storeChanges(this.#services.database, chatId, turnId, changes);
    if (changes.files.length === 0) return undefined;
    this.#services.background(keepChanges(this.#services, this.#record.repository, chatId, changes));
    return changes;
  }

  #takeFirst(): Promise<void> {
    const { workspace } = this.#owner;
    return (this.#first ??= this.#logged(async () => {
      const repository = await this.#services.workspaces.repository(workspace);
      if (typeof repository === 'string') return;
      const tree = await takeSnapshot(repository);
      const changes = {
        cwd: workspace.cwd,
        before: tree,
        after: tree,
        files: [],
        contested: [],
        flagged: [],
        writes: [],
      };
      this.#record = { repository, changes };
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
    if (this.#capturesPending > 1) return;
    this.#capturesPending++;
    this.#captures = this.#captures
      .then(() => this.#logged(() => this.#capture()))
      .then(() => {
        this.#capturesPending--;
        this.#storeSoon();
      });
  }

  async #capture(): Promise<void> {
    await this.#takeFirst();
    const record = this.#record;
    if (!record) return;
    const turn = { ...this.#owner, writes: () => this.#log.writes(Infinity) };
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
