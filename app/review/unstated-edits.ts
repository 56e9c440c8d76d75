import { isAbsolute } from 'node:path';
import { readFileDiff } from '../git/diffs.ts';
import type { Repository } from '../git/repository.ts';
import type { Call } from './write-log.ts';

const SIGNS = { added: '+', removed: '-', context: ' ' };

/**
 * The files that changed between two snapshots by more than these calls' patches. No snapshot precedes a patch that
 * does not wait for us, so this is how the user's earlier save of the same file shows.
 */
export async function unstatedEdits(
  repository: Repository,
  { from, to }: { from: string; to: string },
  calls: readonly Call[],
): Promise<string[]> {
  // A command states nothing. Neither does the old end of a move, whose new end then seems all new.
  if (calls.some(({ patches }) => !patches || patches.includes(''))) return [];
  const stated = new Map<string, string[]>();
  for (const { paths = [], patches = [] } of calls) {
    for (const [index, path] of paths.entries())
      stated.set(path, (stated.get(path) ?? []).concat(patches[index]?.split('\n') ?? []));
  }

  const found: string[] = [];
  for (const [path, patch] of stated) {
    const diff = isAbsolute(path) ? undefined : await readFileDiff(repository, from, to, { path });
    if (diff?.kind !== 'text') continue;
    const actual = diff.hunks.flatMap(({ lines }) => lines.map(({ kind, text }) => SIGNS[kind] + text));
    const explained = netLines(patch);
    const exceeds = ([text, count]: [string, number]): boolean =>
      Math.abs(count) > Math.max(Math.sign(count) * (explained.get(text) ?? 0), 0);
    if (netLines(actual).entries().some(exceeds)) found.push(path);
  }
  return found;
}

/** How many more times each line is there afterwards, which two ways of aligning the same change agree on. */
function netLines(diff: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of diff) {
    const [step, text] = [{ '+': 1, '-': -1 }[line.charAt(0)], line.slice(1).trimEnd()];
    if (step) counts.set(text, (counts.get(text) ?? 0) + step);
  }
  return counts;
}
