import { rename } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { CHANGE_LIMITS } from '#shared/changes.ts';
import { ignoredEntries, isCurrent, readIgnoreRules, type IgnoreRules } from './ignore-rules.ts';
import { objectId, parseRaw, PLACEHOLDER, projectTree } from './objects.ts';
import { privateGit, withScratch } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fields, literal, type Git } from './run.ts';
import { copyIndex, inspectPaths, onIndex, stagePaths, toBytePath } from './staging.ts';

/** The rules that the warm index was last checked against. */
const appliedRules = new WeakMap<Repository, IgnoreRules>();

/**
 * Stores the project folder as a Git tree, byte for byte, and returns its id. Ignored files are left out, unless they
 * are tracked. Nested repositories and submodules count as plain folders. Of anything unreadable, or a file over
 * `CHANGE_LIMITS.snapshotFileBytes`, only its presence is recorded.
 */
export function takeSnapshot(repository: Repository): Promise<string> {
  // The first failure is usually a file that changed while Git read it. A second means that the warm index is
  // damaged, or names objects that were pruned.
  return capture(repository, 'warm')
    .catch(() => capture(repository, 'warm'))
    .catch(() => capture(repository, 'cold'));
}

/** Works on its own copy of the warm index and then swaps it in, so callers share no lock that a kill could leave. */
function capture(repository: Repository, start: 'warm' | 'cold'): Promise<string> {
  return withScratch(repository, async (scratch) => {
    const [warmIndex, index] = [join(repository.privateDir, 'warm-index'), join(scratch, 'index')];
    if (start === 'warm') await copyIndex(warmIndex, index);

    const known = appliedRules.get(repository);
    let rules = known && (await isCurrent(known)) ? known : await readIgnoreRules(repository);
    const git = onIndex(privateGit(repository, rules.settings), index);

    const touched = await updateIndex(repository, git, rules.forced);
    if (rules === known && touched.some((path) => posix.basename(path) === '.gitignore')) {
      rules = await readIgnoreRules(repository);
    }
    if (rules !== known) {
      const forced = new Set(rules.forced);
      const nowIgnored = (await ignoredEntries(repository, git)).filter((path) => !forced.has(path));
      await stagePaths(repository, git, new Map(nowIgnored.map((path) => [path, 'absent'])));
    }

    const tree = (await git(['write-tree'])).text;
    // Losing the swap, as Windows does while another process reads the file, only costs speed.
    await rename(index, warmIndex).catch(() => undefined);
    appliedRules.set(repository, rules);
    return projectTree(repository, tree);
  });
}

/** Brings the index up to date with the working folder, and returns the paths that differed. */
async function updateIndex(repository: Repository, git: Git, forced: readonly string[]): Promise<string[]> {
  const placeholder = objectId(repository, 'blob', PLACEHOLDER);
  const entered = new Set<string>();
  let touched: string[] = [];

  for (let again = true; again;) {
    const [edited, others] = await Promise.all([
      git(['diff-files', '-z', '--raw']),
      git(['ls-files', '-z', '--others', '--exclude-standard', '--', literal(repository.prefix)]),
    ]);
    const { changes } = parseRaw(fields(edited, 'latin1'));
    const closed = others.errors.matchAll(/could not open directory '(.+)\/'/g);
    const untracked = [...fields(others, 'latin1'), ...closed.map(([, folder = '']) => toBytePath(folder))];
    const paths = [...changes.map(({ path }) => path), ...untracked.filter((path) => !path.endsWith('/'))];
    const kinds = await inspectPaths(repository, new Set([...paths, ...forced]), CHANGE_LIMITS.snapshotFileBytes);
    for (const { path, before } of changes) {
      if (before.id === placeholder && kinds.get(path) === 'uncaptured') kinds.delete(path);
    }

    // Git lists a nested repository as `folder/` and stays out, unless the index has an entry inside it. The next
    // round lists its files and drops the entry, whose file does not exist.
    const nested = untracked.filter((path) => path.endsWith('/') && !entered.has(path));
    for (const folder of nested) {
      entered.add(folder);
      kinds.set(`${folder}.relevo-doorstop`, 'uncaptured');
    }
    await stagePaths(repository, git, kinds);
    touched = touched.concat(paths);
    // A file that became a folder may hide a nested repository.
    again = nested.length > 0 || changes.some(({ path }) => kinds.get(path) === 'folder');
  }
  return touched;
}
