import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { diffTrees, objectId, parseRaw, type Entry, type RawChange } from './objects.ts';
import { privateGit, withScratch } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fieldsInput, type Git } from './run.ts';
import { copyIndex, onIndex } from './staging.ts';
import { resolveName, userGit } from './user-git.ts';

/** Two trees of the whole checkout: what was staged before and after. */
export interface Staging {
  from: string;
  to: string;
}

const lastRead = new WeakMap<Repository, { stamp: string; tree: string | undefined }>();

/** What is staged, as a tree, and when the index was written. There is no tree while it holds conflicts. */
export async function readStaged(repository: Repository): Promise<{ tree?: string; changedAt?: number }> {
  const index = join(repository.gitDir, 'index');
  const stats = await stat(index).catch(() => undefined);
  if (!stats) return { tree: objectId(repository, 'tree', '') };
  const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  let known = lastRead.get(repository);
  if (known?.stamp !== stamp) {
    const tree = await withScratch(repository, async (scratch) => {
      await copyIndex(index, join(scratch, 'index'));
      const git = onIndex(await userGit(repository), join(scratch, 'index'));
      return (await git(['write-tree', '--missing-ok'], { accept: [128] })).text || undefined;
    });
    lastRead.set(repository, (known = { stamp, tree }));
  }
  return { tree: known.tree, changedAt: stats.ctimeMs };
}

/**
 * Takes back these stagings, listed oldest first. It spares the project's paths in `except`, and whatever has been
 * staged again or committed since.
 */
export async function unstage(
  repository: Repository,
  stagings: readonly Staging[],
  except: readonly string[],
): Promise<void> {
  const staged = stagings.length > 0 && (await readStaged(repository)).tree;
  if (!staged) return;
  const git = await userGit(repository);
  const compare = async (from: string, to: string): Promise<RawChange[]> =>
    parseRaw(await diffTrees(privateGit(repository), from, to)).changes;
  const spared = new Set(except.map((path) => repository.prefix + path));
  const now = new Map((await compare(await headTree(repository, git), staged)).map(({ path, after }) => [path, after]));
  const restored = new Map<string, Entry>();
  for (const { from, to } of stagings.toReversed()) {
    for (const { path, before, after } of await compare(from, to)) {
      const entry = restored.get(path) ?? now.get(path);
      if (entry?.id === after.id && entry.mode === after.mode && !spared.has(path)) restored.set(path, before);
    }
  }
  if (restored.size > 0) await updateUserIndex(git, restored);
}

/** An editor that sees a change refreshes the index at once, and holds its lock for a moment. */
export async function updateUserIndex(git: Git, entries: Iterable<readonly [string, Entry]>): Promise<void> {
  const input = fieldsInput([...entries].map(([path, { mode, id }]) => `${mode} ${id}\t${path}`));
  for (let wait = 25; ; wait *= 2) {
    if ((await git(['update-index', '-z', '--index-info'], { input, accept: wait < 2000 ? [128] : [] })).code === 0)
      break;
    await setTimeout(wait);
  }
  await git(['update-index', '-q', '--ignore-submodules', '--refresh'], { accept: [1, 128] });
}

export async function headTree(repository: Repository, git: Git): Promise<string> {
  return (await resolveName(git, 'HEAD^{tree}')) ?? objectId(repository, 'tree', '');
}
