import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { privateGit, withScratch } from './private-git.ts';
import type { Repository } from './repository.ts';

/** `merge-file` exits with the number of conflicts, or with 255 for a binary file. */
const NOT_MERGED = Array.from({ length: 127 }, (_, index) => index + 1).concat(255);

/** Applies the change `base`→`target` to `current`. Undefined is a conflict. */
export function mergeBytes(
  repository: Repository,
  { current, base, target }: Record<'current' | 'base' | 'target', Buffer>,
): Promise<Buffer | undefined> {
  return withScratch(repository, async (scratch) => {
    const sides = [current, base, target].map((bytes, index) => ({ file: join(scratch, String(index)), bytes }));
    await Promise.all(sides.map(({ file, bytes }) => writeFile(file, bytes)));
    const args = ['merge-file', '--stdout', ...sides.map(({ file }) => file)];
    const merged = await privateGit(repository)(args, { accept: NOT_MERGED });
    return merged.code === 0 ? merged.bytes : undefined;
  });
}
