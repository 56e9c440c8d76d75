import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { buildPathTable, searchPaths, type PathTable } from './path-search.ts';
import type { Repository } from './repository.ts';
import { fields } from './run.ts';
import { userGit } from './user-git.ts';

/** Without Git there are no ignore rules, and the folder could be a whole disk. */
const WALK = { entries: 100_000, skipped: new Set(['.git', 'node_modules', '.venv', '__pycache__', '.cache']) };

/** Listing this many takes some 50 ms. A larger project answers from its previous list while it is listed again. */
const MANY_FILES = 10_000;

/** A project's files, for `@` completion. They are listed on the first search, and again after `invalidate`. */
export class FileIndex {
  readonly source: Repository | string;
  readonly #manyFiles: number;
  #listing: Promise<PathTable> | undefined;
  #listed: PathTable | undefined;

  /** Takes the project's repository or, without one, its folder. */
  constructor(source: Repository | string, manyFiles: number = MANY_FILES) {
    this.source = source;
    this.#manyFiles = manyFiles;
  }

  /** A fuzzy search that ignores case and accents. Matches in the file's name come first. */
  async search(query: string, limit: number): Promise<string[]> {
    const listed = this.#listed;
    const listing = this.#list();
    const found = listed && listed.paths.length > this.#manyFiles ? searchPaths(listed, query, limit) : [];
    // What the previous list lacks may be a new file.
    return found.length > 0 ? found : searchPaths(await listing, query, limit);
  }

  /** Gives a large project a previous list for its first search. */
  async prepare(): Promise<void> {
    if (this.#listed ?? this.#listing) return;
    await this.#list();
    this.invalidate();
  }

  invalidate(): void {
    this.#listing = undefined;
  }

  #list(): Promise<PathTable> {
    if (this.#listing) return this.#listing;
    const source = this.source;
    const listing = (typeof source === 'string' ? walk(source) : listFiles(source)).then(buildPathTable);
    listing.then(
      (table) => (this.#listed = table),
      () => this.invalidate(),
    );
    return (this.#listing = listing);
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
