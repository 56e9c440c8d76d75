import { existsSync } from 'node:fs';
import type { AgentEnvironment, Workspace } from '../agents/agent.ts';
import type { FileIndex } from '../git/file-index.ts';
import { openRepository, type Repository } from '../git/repository.ts';

/** Long enough to cover the typing of one path, and short enough that a file made by hand soon appears. */
const INDEX_MILLISECONDS = 15_000;

/** What is kept per working folder: its repository, its list of files, and the user's actions that are under way in it. */
export class Workspaces {
  readonly #environment: AgentEnvironment;
  readonly #repositories = new Map<string, Repository>();
  readonly #lastAction = new Map<string, Promise<unknown>>();
  /** Of one folder only, since a large repository's is tens of megabytes. */
  #index: { key: string; files: Promise<FileIndex>; usedAt: number } | undefined;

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

  async searchFiles(workspace: Workspace, query: string, limit: number): Promise<string[]> {
    const key = `${workspace.trusted} ${workspace.cwd}`;
    if (this.#index?.key !== key || Date.now() - this.#index.usedAt > INDEX_MILLISECONDS) {
      this.#index = { key, files: this.#openIndex(workspace), usedAt: 0 };
    }
    this.#index.usedAt = Date.now();
    return (await this.#index.files).search(query, limit);
  }

  forgetFiles(): void {
    this.#index = undefined;
  }

  /** Undo, commit and merge take turns in a project, so that a second press finds the work of the first. */
  inTurn<Result>(projectId: string, action: () => Promise<Result>): Promise<Result> {
    const result = (this.#lastAction.get(projectId) ?? Promise.resolve()).then(action, action);
    this.#lastAction.set(projectId, result);
    return result;
  }

  async #openIndex(workspace: Workspace): Promise<FileIndex> {
    const { FileIndex } = await import('../git/file-index.ts');
    const repository = await this.repository(workspace).catch(() => 'no-repository');
    return new FileIndex(typeof repository === 'object' ? repository : workspace.cwd);
  }
}
