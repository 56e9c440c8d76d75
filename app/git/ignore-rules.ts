import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { MODE, readBlobs } from './objects.ts';
import { privateGit, withScratch, writePrivateFile } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fields, fieldsInput, literal, type Git } from './run.ts';
import { userGit } from './user-git.ts';
import { parentsOf } from './working-files.ts';

/** What the private Git must borrow from the user's in order to see the same files. */
export interface IgnoreRules {
  settings: Record<string, string>;
  /** Files that are tracked although a rule ignores them, as `latin1` paths from the root. */
  forced: string[];
  /** The files that these rules were read from, and their state then. */
  sources: string[];
  stamp: string;
}

export async function readIgnoreRules(repository: Repository): Promise<IgnoreRules> {
  const { env, root, gitDir, commonDir } = repository;
  const git = await userGit(repository);
  const setting = async (key: string, type: string, fallback: string): Promise<[string, string]> => [
    key,
    (await git(['config', `--type=${type}`, '--default', fallback, key])).text,
  ];
  const configHome = env.XDG_CONFIG_HOME || join(env.HOME ?? env.USERPROFILE ?? '/', '.config');
  const settings = Object.fromEntries(
    await Promise.all([
      setting('core.excludesFile', 'path', join(configHome, 'git/ignore')),
      setting('core.ignoreCase', 'bool', 'false'),
      setting('core.precomposeUnicode', 'bool', 'false'),
    ]),
  );

  const exclude = join(commonDir, 'info/exclude');
  const sources = [
    join(gitDir, 'index'),
    join(commonDir, 'config'),
    exclude,
    settings['core.excludesFile'] ?? '',
    ...ignoreFilesAbove(repository.prefix.slice(0, -1)).map((path) => join(root, path)),
  ];
  const stamp = await stampOf(sources);
  await writePrivateFile(repository.privateDir, 'info/exclude', await readFile(exclude).catch(() => ''));
  return { settings, forced: await ignoredEntries(repository, git), sources, stamp };
}

export async function isCurrent(rules: IgnoreRules): Promise<boolean> {
  return rules.stamp === (await stampOf(rules.sources));
}

/** The entries of an index that a rule ignores, as `latin1` paths from the root. */
export async function ignoredEntries({ prefix }: Repository, git: Git): Promise<string[]> {
  const args = ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard', '--', literal(prefix)];
  return fields(await git(args), 'latin1');
}

/** Those of the project's `paths` that were ignored when a snapshot was taken: it cannot tell whether they existed. */
export async function ignoredIn(repository: Repository, tree: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const { root, prefix } = repository;
  const git = privateGit(repository, (await readIgnoreRules(repository)).settings);

  const wanted = new Set(paths.flatMap(ignoreFilesAbove));
  const stored = fields(await git(['ls-tree', '-r', '-z', tree]))
    .filter((line) => line.endsWith('.gitignore') && !line.startsWith(MODE.link) && !line.startsWith(MODE.submodule))
    .map((line) => ({
      id: line.slice('100644 blob '.length, line.indexOf('\t')),
      path: line.slice(line.indexOf('\t') + 1),
    }))
    .filter(({ path }) => wanted.has(path));
  const blobs = await readBlobs(
    git,
    stored.map(({ id }) => id),
  );

  return withScratch(repository, async (folder) => {
    const place = async (path: string, content: Buffer | string): Promise<void> => {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content);
    };
    for (const path of ignoreFilesAbove(prefix.slice(0, -1))) {
      await place(path, await readFile(join(root, path)).catch(() => ''));
    }
    for (const { id, path } of stored) await place(prefix + path, blobs.get(id) ?? '');

    // check-ignore takes no `:(literal)`; `./` keeps a leading colon from being read as magic.
    const ignored = await git(['-C', folder, 'check-ignore', '--no-index', '-z', '--stdin'], {
      input: fieldsInput(paths.map((path) => `./${prefix}${path}`)),
      env: { GIT_WORK_TREE: folder },
      accept: [1],
    });
    return new Set(fields(ignored).map((path) => path.slice(`./${prefix}`.length)));
  });
}

function ignoreFilesAbove(path: string): string[] {
  return path ? ['.', ...parentsOf(path)].map((folder) => posix.join(folder, '.gitignore')) : [];
}

async function stampOf(paths: readonly string[]): Promise<string> {
  const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return stats.map((file) => `${file?.ino} ${file?.size} ${file?.ctimeMs}`).join();
}
