import { readdir, readFile, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Workspace } from '../agent.ts';
import { CodexError } from './failures.ts';

/**
 * States the folder's trust as an override, so that config.toml is neither obeyed nor written. Codex judges each
 * `.codex` folder up to the repository's root on its own, so distrust has to name every parent.
 */
export async function trustSetting({ cwd, trusted }: Workspace): Promise<string> {
  // Codex accepts a folder that does not exist.
  const real = await realpath(cwd).catch(() => {
    throw CodexError.fromNotice('other', { code: 'codexFolderMissing', path: cwd });
  });
  const folders = new Set(trusted ? [cwd, real] : [cwd, real].flatMap(withParents));
  const level = trusted ? 'trusted' : 'untrusted';
  return `projects={${[...folders].map((folder) => `${JSON.stringify(folder)}={trust_level="${level}"}`).join(',')}}`;
}

/** Whether the user has told Codex to always allow some command. It then runs unasked, and outside the sandbox. */
export async function hasStandingRules({ cwd, trusted }: Workspace, env: NodeJS.ProcessEnv): Promise<boolean> {
  const codexHome = env.CODEX_HOME ?? join(env.HOME ?? env.USERPROFILE ?? '', '.codex');
  const projectFolders = trusted ? withParents(cwd).map((folder) => join(folder, '.codex')) : [];
  for (const folder of [codexHome, ...projectFolders]) {
    const names = await readdir(join(folder, 'rules')).catch((): string[] => []);
    for (const name of names.filter((each) => each.endsWith('.rules'))) {
      // A rule with no decision allows too, so any rule counts.
      if ((await readFile(join(folder, 'rules', name), 'utf8').catch(() => '')).includes('prefix_rule')) return true;
    }
  }
  return false;
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
