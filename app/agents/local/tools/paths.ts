import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/**
 * Where a path really leads, which need not exist yet, spelled from the folder that holds it. The host judges this
 * path, so a link inside the project cannot pass one file off as another.
 *
 * @throws When it leads out of the project and the other folders.
 */
export async function confine(path: string, project: string, others: string[] = []): Promise<string> {
  const real = await followLinks(resolve(project, path));
  for (const folder of [project, ...others]) {
    const inside = relative(await followLinks(folder), real);
    if (inside.split(sep)[0] !== '..' && !isAbsolute(inside)) return join(folder, inside);
  }
  throw new Error(`${path} is outside the project (${project}).`);
}

async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error;
    // Writing to a dangling link would create its target, wherever that is.
    if (await lstat(path).catch(() => undefined)) throw new Error(`${path} is a broken link.`, { cause: error });
    return join(await followLinks(dirname(path)), basename(path));
  }
}

export function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ENOENT';
}
