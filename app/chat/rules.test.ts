import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSandbox } from '#e2e/support/core-client.ts';
import { rule } from './rules.ts';

const DOCUMENT = 'docs/sprints/01/review.md';
const ROLES = {
  developer: { writes: 'all', commands: true },
  owner: { writes: 'documents', commands: false },
  qa: { writes: 'documents', commands: true },
  verifier: { writes: 'none', commands: true },
  aside: { writes: 'none', commands: false, sealed: true, document: undefined },
};

function verdicts(role, action, cwd) {
  const limits = { workspace: { cwd, trusted: true }, document: DOCUMENT, ...ROLES[role] };
  return ['ask', 'edits', 'all'].map((mode) => rule(action, { ...limits, mode }).verdict).join(' ');
}
const edit = (cwd, ...paths) => ({ kind: 'edit', files: paths.map((path) => ({ path: `${cwd}/${path}`, diff: '' })) });

test.each([
  ['developer', ['src/a.ts'], 'default allow allow'],
  ['developer', ['../outside.ts'], 'default ask allow'],
  ['developer', ['.git/hooks/pre-commit'], 'default ask allow'],
  ['owner', [DOCUMENT], 'allow allow allow'],
  ['owner', ['docs/notes.md'], 'default allow allow'],
  ['owner', ['docs/conf.py'], 'deny deny deny'],
  ['owner', ['src/a.ts'], 'deny deny deny'],
  ['owner', [DOCUMENT, 'src/a.ts'], 'deny deny deny'],
  ['owner', ['docs/../README.md'], 'deny deny deny'],
  ['owner', [], 'deny deny deny'],
  ['verifier', [DOCUMENT], 'allow allow allow'],
  ['verifier', ['docs/notes.md'], 'deny deny deny'],
  ['aside', [DOCUMENT], 'deny deny deny'],
])('%s editing %j in the modes ask, edits and all: %s', (role, paths, expected) => {
  const { project } = useSandbox();
  expect(verdicts(role, edit(project, ...paths), project)).toBe(expected);
});

test.each([
  ['developer', 'npm test', 'default default allow'],
  ['qa', 'npm test', 'ask ask allow'],
  ['verifier', 'npm test', 'ask ask allow'],
  ['owner', 'npm test', 'ask ask ask'],
  ['owner', 'grep -r total src', 'default default allow'],
  ['aside', 'npm test', 'deny deny deny'],
])('%s running %s in the modes ask, edits and all: %s', (role, command, expected) => {
  expect(verdicts(role, { kind: 'command', command }, '/project')).toBe(expected);
});

test('a link does not make another file a role’s own document, even one that does not exist yet', () => {
  const { project, home } = useSandbox();
  mkdirSync(join(project, 'docs/sprints/01'), { recursive: true });
  symlinkSync(join(home, '.bashrc'), join(project, DOCUMENT));
  expect(verdicts('owner', edit(project, DOCUMENT), project)).toBe('deny deny deny');
  expect(verdicts('developer', edit(project, DOCUMENT), project)).toBe('default ask allow');
});

test('a docs folder that is a link to another folder of the project still holds the documents', () => {
  const { project } = useSandbox();
  mkdirSync(join(project, 'website/docs'), { recursive: true });
  symlinkSync('website/docs', join(project, 'docs'));
  expect(verdicts('verifier', edit(project, DOCUMENT), project)).toBe('allow allow allow');
  expect(verdicts('owner', edit(project, 'website/index.md'), project)).toBe('deny deny deny');
});
