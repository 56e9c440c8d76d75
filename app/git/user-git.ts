import { NoticeError } from '#shared/notices/notice.ts';
import type { Repository } from './repository.ts';
import { fields, gitIn, settingsEnv, type Git } from './run.ts';

const NO_HOOKS = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': '',
  'gc.auto': '0',
  'maintenance.auto': 'false',
};

const NO_PROGRAMS = {
  'commit.gpgSign': 'false',
  'merge.verifySignatures': 'false',
  'log.showSignature': 'false',
  'submodule.recurse': 'false',
  'status.submoduleSummary': 'false',
  'diff.ignoreSubmodules': 'dirty',
};

/**
 * Git on the user's own repository, at its root. Hooks run only when asked for, and only in a trusted folder; an
 * untrusted folder's configuration runs nothing. Take a new one for each operation: an agent can edit the configuration.
 */
export async function userGit(
  { root, env, trusted }: Pick<Repository, 'root' | 'env' | 'trusted'>,
  { hooks = false }: { hooks?: boolean } = {},
): Promise<Git> {
  if (trusted && hooks) return gitIn(root, env);

  const settings: Record<string, string> = { ...NO_HOOKS, ...(trusted ? {} : NO_PROGRAMS) };
  // Drivers have names of their own choosing, so each must be found and switched off.
  const keys = await gitIn(root, env)(['config', '--list', '--name-only', '-z']);
  for (const key of fields(keys)) {
    const [, section, name] = /^(hook|filter|merge)\.(.*)\.[^.]+$/s.exec(key) ?? [];
    if (section === 'hook') settings[`hook.${name}.enabled`] = 'false';
    if (trusted || name === undefined) continue;
    // A name that is not UTF-8 cannot be passed back to Git.
    if (name.includes('\uFFFD')) throw new NoticeError({ code: 'gitFailed', detail: `invalid setting: ${key}` });
    // The driver that always fails: its files are reported as conflicts.
    if (section === 'merge') settings[`merge.${name}.driver`] = 'exit 1';
    if (section === 'filter') {
      for (const step of ['clean', 'smudge', 'process']) settings[`filter.${name}.${step}`] = '';
      settings[`filter.${name}.required`] = 'false';
    }
  }
  return gitIn(root, env, {
    ...settingsEnv(settings),
    // Reading must not refresh the user's index.
    GIT_OPTIONAL_LOCKS: '0',
    // A partial clone fetches what it lacks, through programs that its configuration names.
    ...(trusted ? {} : { GIT_ALLOW_PROTOCOL: 'none' }),
  });
}

/** The id that a name such as `HEAD` stands for, if any. */
export async function resolveName(git: Git, name: string): Promise<string | undefined> {
  return (await git(['rev-parse', '--verify', '--quiet', name], { accept: [1] })).text || undefined;
}
