import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';

const MAXIMUM_LINKS = 40;

/** Where a write to this path would land, with every link followed, also when the file does not exist yet. */
export function realLocation(path: string, linksLeft: number = MAXIMUM_LINKS): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    if (parent === path) return path;
    const located = join(realLocation(parent, linksLeft), basename(path));
    const target = linksLeft > 0 ? linkTarget(located) : undefined;
    return target === undefined ? located : realLocation(resolve(dirname(located), target), linksLeft - 1);
  }
}

/** The path from the folder, with `/`. Undefined when it really lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  // Not `resolve`, which would fold `link/..` away before the link is followed.
  const from = relative(realLocation(folder), realLocation(isAbsolute(path) ? path : `${folder}${sep}${path}`));
  const outside = from === '..' || from.startsWith(`..${sep}`) || isAbsolute(from);
  return outside ? undefined : from.replaceAll(sep, '/');
}

/** The absolute path of something that must be inside the folder. */
export function confined(folder: string, path: string): string {
  const inside = pathWithin(folder, path);
  if (inside === undefined) throw new NoticeError({ code: 'outsideProject', file: path });
  return join(folder, inside);
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path).isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
