import { existsSync } from 'node:fs';
import type { AgentEnvironment, Workspace } from '../agents/agent.ts';
import { FileIndex } from '../git/file-index.ts';
import { openRepository, type Repository } from '../git/repository.ts';

/** Long enough to cover the typing of one path, and short enough that a file made by hand soon appears. */
const INDEX_MILLISECONDS = 15_000;

/** What is kept per working folder: its repository, its list of files, and the user's actions that are under way in it. */
export class Workspaces {
  readonly #environment: AgentEnvironment;
  readonly #repositories = new Map<string, Repository>();
  readonly #lastAction = new Map<string, Promise<unknown>>();
  /** Of one folder only, since a large repository's is tens of megabytes. */
  #index: { place: string; files: FileIndex; usedAt: number } | undefined;

  constructor(environment: AgentEnvironment) {
    this.#environment = environment;
  }

  /** Only a repository is remembered, so that `git init` outside the app is noticed. */
  async repository({ cwd, trusted }: Workspace): Promise<Repository | 'no-git' | 'no-repository'> {
    const key = `${trusted} ${cwd}`;
    const known = this.#repositories.get(key);
    if (known && existsSync(known.gitDir) && existsSync(known.folder)) return known;
    this.#repositories.delete(key);
    const opened = await openRepository(cwd, { ...this.#environment, trusted });
    if (typeof opened === 'object' && !this.#repositories.has(key)) this.#repositories.set(key, opened);
    return this.#repositories.get(key) ?? opened;
  }

  async files(workspace: Workspace): Promise<FileIndex> {
    const place = `${workspace.trusted} ${workspace.cwd}`;
    if (this.#index?.place !== place || Date.now() - this.#index.usedAt > INDEX_MILLISECONDS) {
      const repository = await this.repository(workspace).catch(() => 'no-repository');
      const source = typeof repository === 'object' ? repository : workspace.cwd;
      const files = this.#index?.files.source === source ? this.#index.files : new FileIndex(source);
      files.invalidate();
      this.#index = { place, files, usedAt: 0 };
    }
    this.#index.usedAt = Date.now();
    return this.#index.files;
  }

  forgetFiles(): void {
    this.#index?.files.invalidate();
  }

  /** Undo, commit and merge take turns in a project, so that a second press finds the work of the first. */
  inTurn<Result>(projectId: string, action: () => Promise<Result>): Promise<Result> {
    const result = (this.#lastAction.get(projectId) ?? Promise.resolve()).then(action, action);
    this.#lastAction.set(projectId, result);
    return result;
  }
}
