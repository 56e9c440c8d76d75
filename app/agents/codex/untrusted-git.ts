import { fields, gitIn } from '../../git/run.ts';
import type { Workspace } from '../agent.ts';
import { CodexError } from './failures.ts';

/** The settings that make a mere look at a repository run a program, each with a value that does no harm. */
const STAND_INS: [key: RegExp, value: string][] = [
  [/^(filter\..*\.(clean|smudge|process)|core\.fsmonitor)$/s, ''],
  [/^(diff\..*\.textconv|core\.pager|pager\..*)$/s, 'cat'],
  [/^diff\.(external|.*\.command)$/s, 'show() { diff -u "$2" "$5"; true; }; show'],
  [/^log\.showsignature$/, 'false'],
];

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/**
 * On every turn Codex runs `git status`, outside its sandbox and whatever the trust, and it lets the model run `git diff`
 * unasked. These variables switch off the repository's programs. The user's own, such as Git LFS, stay on.
 */
export async function gitVariables({ cwd, trusted }: Workspace, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  if (trusted) return {};
  const listing = gitIn(cwd, env)(['config', '--list', '--name-only', '--show-scope', '-z']);
  // Where Git cannot read its settings, it runs nothing either.
  const scopesAndKeys = await listing.then(fields, (): string[] => []);
  const overrides = scopesAndKeys.flatMap((key, index) => {
    const value = STAND_INS.find(([pattern]) => pattern.test(key))?.[1];
    if (value === undefined || !['local', 'worktree'].includes(scopesAndKeys[index - 1] ?? '')) return [];
    // A name that is not UTF-8 cannot be passed back to Git.
    if (key.includes('\uFFFD'))
      throw CodexError.fromNotice('other', { code: 'gitFailed', detail: `invalid setting: ${key}` });
    return [`${quoted(key)}=${quoted(value)}`];
  });
  return {
    // One variable, because Codex may keep those with KEY in their name from its commands.
    GIT_CONFIG_PARAMETERS: [env.GIT_CONFIG_PARAMETERS, ...overrides].filter(Boolean).join(' ') || undefined,
    // A partial clone fetches what it lacks, through programs that its configuration names.
    GIT_NO_LAZY_FETCH: '1',
  };
}
