import { accessSync, constants, lstatSync } from 'node:fs';
import { copyFile, stat, utimes } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MODE, objectId, PLACEHOLDER, writeBlob } from './objects.ts';
import type { Repository } from './repository.ts';
import { fieldsInput, type Git } from './run.ts';

// Paths here start at the root and are `latin1` strings: one character for each byte of the name.

type PathKind = 'file' | 'uncaptured' | 'folder' | 'absent';

export function toBytePath(path: string): string {
  return Buffer.from(path).toString('latin1');
}

/** The same Git, working on another index file. */
export function onIndex(git: Git, index: string): Git {
  return (args, options) => git(args, { ...options, env: { ...options?.env, GIT_INDEX_FILE: index } });
}

/** Returns whether there was an index to copy. */
export async function copyIndex(source: string, copy: string): Promise<boolean> {
  const stats = await stat(source).catch(() => undefined);
  if (!stats) return false;
  await copyFile(source, copy, constants.COPYFILE_FICLONE);
  // Git rereads files that are as new as the index. A newer date would hide an edit made in that same second.
  const seconds = Math.floor(stats.mtimeMs / 1000);
  await utimes(copy, seconds, seconds);
  return true;
}

/** What is at each path now. Anything unreadable, or a file over `maxBytes`, is `uncaptured`. */
export async function inspectPaths(
  { root }: Repository,
  paths: Iterable<string>,
  maxBytes: number,
): Promise<Map<string, PathKind>> {
  const byteRoot = toBytePath(root);
  const onDisk = (path: string): Buffer => Buffer.from(join(byteRoot, path), 'latin1');
  const realFolders = new Map([['.', true]]);
  const isRealFolder = (path: string): boolean => {
    const real = realFolders.get(path) ?? (isRealFolder(posix.dirname(path)) && lstatSync(onDisk(path)).isDirectory());
    realFolders.set(path, real);
    return real;
  };
  const inspect = (path: string): PathKind => {
    try {
      if (!isRealFolder(posix.dirname(path))) return 'absent';
      const file = onDisk(path);
      const stats = lstatSync(file);
      if (stats.isSymbolicLink()) return 'file';
      if (!stats.isFile() && !stats.isDirectory()) return 'absent';
      accessSync(file, constants.R_OK);
      if (stats.isDirectory()) return 'folder';
      return stats.size > maxBytes ? 'uncaptured' : 'file';
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'absent' : 'uncaptured';
    }
  };

  const kinds = new Map<string, PathKind>();
  for (const path of paths) {
    // Synchronous calls are much cheaper than one promise a file; the pauses keep the process responsive.
    if (kinds.set(path, inspect(path)).size % 500 === 0) await setImmediate();
  }
  return kinds;
}

/** Makes an index agree with the working folder at the given paths. A `folder` loses its entry as a file. */
export async function stagePaths(repository: Repository, git: Git, kinds: Map<string, PathKind>): Promise<void> {
  const having = (...wanted: PathKind[]): string[] =>
    [...kinds].filter(([, kind]) => wanted.includes(kind)).map(([path]) => path);
  const [files, uncaptured] = [having('file'), having('uncaptured')];
  const placeholder = objectId(repository, 'blob', PLACEHOLDER);

  if (uncaptured.length > 0) await writeBlob(git, PLACEHOLDER);
  const entries = [
    ...having('absent', 'folder').map((path) => `${MODE.absent} ${placeholder}\t${path}`),
    ...uncaptured.map((path) => `${MODE.file} ${placeholder}\t${path}`),
  ];
  if (entries.length > 0) await git(['update-index', '-z', '--index-info'], { input: fieldsInput(entries, 'latin1') });
  if (files.length > 0) {
    // In order, each new entry goes at the end of the index instead of shifting the others.
    const input = fieldsInput(files.sort(), 'latin1');
    await git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
  }
}
