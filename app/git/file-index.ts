import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { buildPathTable, searchPaths, type PathTable } from './path-search.ts';
import type { Repository } from './repository.ts';
import { fields } from './run.ts';
import { userGit } from './user-git.ts';

/** Without Git there are no ignore rules, and the folder could be a whole disk. */
const WALK = { entries: 100_000, skipped: new Set(['.git', 'node_modules', '.venv', '__pycache__', '.cache']) };

/** A project's files, for `@` completion. They are listed on the first search, and again after `invalidate`. */
export class FileIndex {
  readonly #source: Repository | string;
  #table: Promise<PathTable> | undefined;

  /** Takes the project's repository or, without one, its folder. */
  constructor(source: Repository | string) {
    this.#source = source;
  }

  /** A fuzzy search that ignores case and accents. Matches in the file's name come first. */
  async search(query: string, limit: number): Promise<string[]> {
    const source = this.#source;
    this.#table ??= (typeof source === 'string' ? walk(source) : listFiles(source)).then(buildPathTable);
    try {
      return searchPaths(await this.#table, query, limit);
    } catch (error) {
      this.invalidate();
      throw error;
    }
  }

  invalidate(): void {
    this.#table = undefined;
  }
}

async function listFiles(repository: Repository): Promise<string[]> {
  const git = await userGit(repository);
  const list = async (...options: string[]): Promise<string[]> =>
    fields(await git(['-C', repository.folder, 'ls-files', '-z', ...options]));
  const [all, deleted] = await Promise.all([list('--cached', '--others', '--exclude-standard'), list('--deleted')]);
  const files = new Set(all);
  for (const path of deleted) files.delete(path);
  return [...files];
}

/** Breadth first, so that the limit cuts off the deepest files. Links to folders are not followed. */
async function walk(root: string): Promise<string[]> {
  const [files, folders]: [string[], string[]] = [[], ['']];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      if (files.length + folders.length > WALK.entries) return files;
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!WALK.skipped.has(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return files;
}
