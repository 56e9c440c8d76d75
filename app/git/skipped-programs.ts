import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import type { SkippedPrograms } from '#shared/changes.ts';
import type { Repository } from './repository.ts';
import { gitIn } from './run.ts';

const HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit', 'post-merge'];

/** What the user's own commit or merge would run, and ours does not because the folder is not trusted. */
export async function skippedPrograms({ root, env, trusted }: Repository): Promise<SkippedPrograms> {
  if (trusted) return { hooks: [], signing: false };
  // Not `userGit`, which hides these very settings. Reading them runs nothing.
  const git = gitIn(root, env);
  const [folder, configured, signing] = await Promise.all([
    git(['rev-parse', '--path-format=absolute', '--git-path', 'hooks']),
    git(['config', '--get-regexp', String.raw`^hook\..*\.event$`], { accept: [1] }),
    git(['config', '--type=bool', '--default=false', 'commit.gpgSign']),
  ]);
  const events = new Set(configured.text.split('\n').map((line) => line.split(' ').at(-1)));
  return {
    hooks: HOOKS.filter((name) => events.has(name) || isExecutable(join(folder.text, name))),
    signing: signing.text === 'true',
  };
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
