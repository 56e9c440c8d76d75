import { pathsOf, type ChangedFile } from '#shared/changes.ts';
import type { Action } from '#shared/turns.ts';
import type { Workspace } from '../agents/agent.ts';
import { isReadOnlyCommand } from '../agents/read-only-command.ts';
import { listChanges } from '../git/diffs.ts';
import type { Repository } from '../git/repository.ts';
import { keepSnapshots } from '../git/snapshot-refs.ts';
import { takeSnapshot } from '../git/snapshots.ts';
import { pathWithin } from '../projects/paths.ts';
import type { Services } from '../services.ts';

/** A row of `checkpoints`: what one turn changed. */
export interface TurnChanges {
  before: string;
  after: string;
  /** The turn's own. What the user or another chat changed meanwhile is left out wherever that can be told. */
  files: ChangedFile[];
  /** Those of `files` that another chat may have changed too. Undo treats them as conflicts. */
  contested: string[];
  /** Those of `files` that the role may not write. */
  flagged: string[];
  undone?: boolean;
}

export interface CheckpointOwner {
  chatId: string;
  turnId: string;
  workspace: Workspace;
  mayWrite: (path: string) => boolean;
}

/** Git's processes would compete with the agent for the processor just as it sends its request. */
const HEAD_START_MILLISECONDS = 150;

/** Records what one turn changes. The snapshots are taken while the model thinks, so neither end of the turn waits. */
export class Checkpoint {
  /** Awaiting it takes the first snapshot at once, if that has not begun. */
  readonly taken: PromiseLike<unknown> = {
    // oxlint-disable-next-line unicorn/no-thenable -- It must start its work when it is awaited, which a promise cannot.
    then: (resolve, reject) => this.#takeFirst().then(resolve, reject),
  };
  readonly #services: Services;
  readonly #owner: CheckpointOwner;
  readonly #edited = new Set<string>();
  readonly #openTools = new Set<string>();
  readonly #neighbours = new Set<Checkpoint>();
  readonly #headStart: NodeJS.Timeout;
  #ranCommands = false;
  #first: Promise<{ repository: Repository; tree: string } | undefined> | undefined;
  #latest: Promise<TurnChanges | undefined> = Promise.resolve(undefined);
  #captureWaiting = false;

  constructor(services: Services, owner: CheckpointOwner) {
    this.#services = services;
    this.#owner = owner;
    this.#headStart = setTimeout(() => void this.#takeFirst(), HEAD_START_MILLISECONDS);
    const running = services.workspaces.checkpointsIn(owner.workspace.cwd);
    for (const other of running) {
      other.#neighbours.add(this);
      this.#neighbours.add(other);
    }
    running.add(this);
  }

  toolStarted(id: string, action: Action): void {
    if (action.kind === 'edit') {
      for (const { path } of action.files) this.#edited.add(pathWithin(this.#owner.workspace.cwd, path) ?? path);
    } else if (action.kind === 'other' || (action.kind === 'command' && !isReadOnlyCommand(action.command))) {
      this.#ranCommands = true;
    } else {
      return;
    }
    this.#openTools.add(id);
  }

  toolEnded(id: string): void {
    if (this.#openTools.delete(id)) this.#captureSoon();
  }

  /** Undefined when the turn changed nothing, or there is no repository. */
  async finish(): Promise<TurnChanges | undefined> {
    clearTimeout(this.#headStart);
    if (this.#openTools.size > 0) this.#captureSoon();
    try {
      return await this.#latest;
    } finally {
      this.#services.workspaces.checkpointsIn(this.#owner.workspace.cwd).delete(this);
      this.#neighbours.clear();
    }
  }

  #takeFirst(): Promise<{ repository: Repository; tree: string } | undefined> {
    const take = async (): Promise<{ repository: Repository; tree: string } | undefined> => {
      const repository = await this.#services.workspaces.repository(this.#owner.workspace);
      return typeof repository === 'object' ? { repository, tree: await takeSnapshot(repository) } : undefined;
    };
    if (!this.#first) {
      const taking = take();
      this.#services.background(taking);
      this.#first = taking.catch(() => undefined);
    }
    return this.#first;
  }

  #captureSoon(): void {
    this.#services.workspaces.forgetFiles();
    if (this.#captureWaiting) return;
    this.#captureWaiting = true;
    this.#latest = this.#latest.then((previous) => {
      this.#captureWaiting = false;
      const capturing = this.#capture();
      this.#services.background(capturing);
      return capturing.catch(() => previous);
    });
  }

  async #capture(): Promise<TurnChanges | undefined> {
    const first = await this.#takeFirst();
    if (!first) return undefined;
    const { database, background } = this.#services;
    const { chatId, turnId, mayWrite } = this.#owner;
    const { repository, tree: before } = first;
    const after = await takeSnapshot(repository);
    const changed = after === before ? [] : await listChanges(repository, before, after);

    const neighbours = [...this.#neighbours];
    const editedBy = (turn: Checkpoint, file: ChangedFile): boolean =>
      pathsOf(file).some((path) => turn.#edited.has(path));
    const editedNextDoor = (file: ChangedFile): boolean => neighbours.some((other) => editedBy(other, file));
    const files = changed.filter((file) => editedBy(this, file) || (this.#ranCommands && !editedNextDoor(file)));
    if (files.length === 0) return void database.run('DELETE FROM checkpoints WHERE turn_id = ?', turnId);

    const commandsNextDoor = neighbours.some((other) => other.#ranCommands);
    const contested = files.filter((file) => (editedBy(this, file) ? editedNextDoor(file) : commandsNextDoor));
    const flagged = files.filter((file) => !pathsOf(file).every(mayWrite));
    const changes = {
      before,
      after,
      files,
      contested: contested.map(({ path }) => path),
      flagged: flagged.map(({ path }) => path),
    };
    database.run('INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)', turnId, chatId, JSON.stringify(changes));
    background(keepSnapshots(repository, chatId, [before, after]));
    return changes;
  }
}
