import { randomUUID } from 'node:crypto';
import {
  chmod,
  lstat,
  mkdir,
  readdir,
  readFile,
  readlink,
  rename,
  rm,
  rmdir,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { CHANGE_LIMITS } from '#shared/changes.ts';
import { NoticeError } from '#shared/notices/notice.ts';

export interface FileState {
  kind: 'file' | 'executable' | 'link';
  /** The content, or the target of a link. */
  bytes: Buffer;
  /** Known for a file on disk, where it outlives a change of content. */
  permissions?: number;
}

/** A change to one path of the project. `null` is no file. */
export interface Replacement {
  path: string;
  current: FileState | null;
  next: FileState | null;
}

export function isSame(a: FileState | null, b: FileState | null): boolean {
  return a && b ? a.kind === b.kind && a.bytes.equals(b.bytes) : a === b;
}

/** Never follows a link: what lies behind one, like a folder, is no file of the project. */
export async function readWorkingFile(folder: string, path: string): Promise<FileState | null | 'uncaptured'> {
  const file = join(folder, path);
  try {
    if ((await fileAbove(folder, path)) !== undefined) return null;
    const stats = await lstat(file);
    if (stats.isDirectory()) return null;
    if (stats.isSymbolicLink()) return { kind: 'link', bytes: await readlink(file, 'buffer') };
    if (!stats.isFile() || stats.size > CHANGE_LIMITS.snapshotFileBytes) return 'uncaptured';
    const permissions = stats.mode & 0o777;
    return { kind: permissions & 0o100 ? 'executable' : 'file', bytes: await readFile(file), permissions };
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? null : 'uncaptured';
  }
}

/** Whether any of these files may have been written, created or deleted since `time`. A missing one's folder tells. */
export async function changedSince(folder: string, paths: readonly string[], time: number): Promise<boolean> {
  const changedAt = async (file: string): Promise<number> =>
    (await lstat(file).catch(() => undefined))?.ctimeMs ?? (file === dirname(file) ? time : changedAt(dirname(file)));
  return (await Promise.all(paths.map((path) => changedAt(resolve(folder, path))))).some((at) => at >= time);
}

/** What must go before a file can be created: a file or link where it needs a folder, or whatever is in its place. */
export async function obstaclesTo(folder: string, path: string): Promise<string[]> {
  const above = await fileAbove(folder, path);
  return above === undefined ? filesAt(folder, path) : [above];
}

/** Makes every replacement or, when one fails, puts back those already made. */
export async function replaceFiles(folder: string, replacements: readonly Replacement[]): Promise<void> {
  // Deletions first: they make room where a file and a folder trade places.
  const ordered = replacements.toSorted((a, b) => Number(a.next !== null) - Number(b.next !== null));
  for (const [done, { path, next }] of ordered.entries()) {
    try {
      await put(folder, path, next);
    } catch (cause) {
      for (const made of ordered.slice(0, done).reverse()) await put(folder, made.path, made.current);
      const detail = (cause as NodeJS.ErrnoException).code ?? String(cause);
      throw new NoticeError({ code: 'gitUndoFailed', path, detail }, { cause });
    }
  }
}

async function put(folder: string, path: string, state: FileState | null): Promise<void> {
  // On a disk that ignores letter case, a link written a moment ago can stand in for this path's folder.
  if ((await fileAbove(folder, path)) !== undefined) throw new Error('ENOTDIR');
  const file = join(folder, path);
  if (!state) {
    await rm(file, { force: true });
    for (const parent of parentsOf(path).reverse()) await rmdir(join(folder, parent)).catch(() => undefined);
    return;
  }

  await mkdir(dirname(file), { recursive: true });
  if ((await lstat(file).catch(() => undefined))?.isDirectory()) await removeEmptyFolders(file);
  // A rename replaces a link instead of writing through it, and never leaves half a file.
  const draft = join(dirname(file), `.relevo-${randomUUID()}`);
  try {
    if (state.kind === 'link') {
      await symlink(state.bytes, draft);
    } else {
      const mode = state.permissions ?? (state.kind === 'executable' ? 0o777 : 0o666);
      await writeFile(draft, state.bytes, { flag: 'wx', mode });
      if (state.permissions !== undefined) await chmod(draft, state.permissions);
    }
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

async function removeEmptyFolders(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await removeEmptyFolders(join(folder, entry.name));
  }
  await rmdir(folder);
}

/** Outermost first. */
export function parentsOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? [] : [...parentsOf(parent), parent];
}

async function fileAbove(folder: string, path: string): Promise<string | undefined> {
  for (const parent of parentsOf(path)) {
    const stats = await lstat(join(folder, parent)).catch(() => undefined);
    if (stats && !stats.isDirectory()) return parent;
  }
  return undefined;
}

async function filesAt(folder: string, path: string): Promise<string[]> {
  const stats = await lstat(join(folder, path)).catch(() => undefined);
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const names = await readdir(join(folder, path));
  return (await Promise.all(names.map((name) => filesAt(folder, `${path}/${name}`)))).flat();
}
