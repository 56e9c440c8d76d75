import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Repository } from './repository.ts';
import { gitIn, settingsEnv, type Git } from './run.ts';

/** `info/attributes` outranks every .gitattributes, so that files are stored and compared as their exact bytes. */
const RAW_BYTES = '* -text -filter -ident !eol !working-tree-encoding !diff !merge\n';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/**
 * Git on Relevo's own Git directory, which shares the repository's objects and working folder and nothing else. It
 * reads none of the user's or the folder's configuration, so no setting can run a program or change a result.
 */
export function privateGit(repository: Repository, settings: Readonly<Record<string, string>> = {}): Git {
  return gitIn(repository.root, repository.env, {
    GIT_DIR: repository.privateDir,
    GIT_WORK_TREE: repository.root,
    GIT_OBJECT_DIRECTORY: join(repository.commonDir, 'objects'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
    ...settingsEnv({ 'core.fileMode': String(process.platform !== 'win32'), 'index.version': '4', ...settings }),
  });
}

export function privateFolderOf({ home, root, prefix, objectFormat }: Omit<Repository, 'privateDir'>): string {
  const key = createHash('sha256').update([root, prefix, objectFormat].join('\0')).digest('hex');
  return resolve(home, 'git', key.slice(0, 24));
}

export async function createPrivateFolder(place: Omit<Repository, 'privateDir'>): Promise<string> {
  const folder = privateFolderOf(place);
  for (const name of ['refs', 'info', 'scratch']) await mkdir(join(folder, name), { recursive: true, mode: 0o700 });

  const files = {
    config: `[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${place.objectFormat}\n`,
    'info/attributes': RAW_BYTES,
    HEAD: 'ref: refs/heads/unused\n',
  };
  for (const [name, content] of Object.entries(files)) {
    if (!existsSync(join(folder, name))) await writePrivateFile(folder, name, content);
  }

  for (const name of await readdir(join(folder, 'scratch'))) {
    const path = join(folder, 'scratch', name);
    const modified = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - modified > ABANDONED_AFTER_MS) await rm(path, { recursive: true, force: true });
  }
  return folder;
}

/** In one step, since another process may be reading it. */
export async function writePrivateFile(privateDir: string, name: string, content: string | Buffer): Promise<void> {
  const draft = join(privateDir, 'scratch', randomUUID());
  await writeFile(draft, content);
  await rename(draft, join(privateDir, name));
}

/** Lends `work` a folder that no other call or process uses. */
export async function withScratch<Result>(
  repository: Repository,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(repository.privateDir, 'scratch', 'work-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
