import { expect, test } from 'vitest';
import { isReadOnlyCommand } from './read-only-command.ts';

test.each([
  'ls -la src',
  'cd src && grep -rn "a\\|b" . | head -20',
  "find . -name '*.ts' 2>/dev/null",
  'cat *.md',
  "sed -n 1,40p 'año nuevo.txt'",
  'git log --oneline; git diff HEAD~1',
  "/bin/bash -lc 'rg todo src/*.ts'",
])('%s only reads', (command) => {
  expect(isReadOnlyCommand(command)).toBe(true);
});

test.each([
  '',
  'npm test',
  'echo x > a',
  'cat a\nrm a',
  'ls & rm a',
  'ls; rm a',
  'echo $(rm a)',
  'echo "`rm a`"',
  'cat <(rm a)',
  'FOO=1 ls',
  'find . -delete',
  "find . '-exec' rm a",
  'find *',
  'sort -o a b',
  'sed -i s/a/b/ a',
  "sed -n '1w out' a",
  'rg --pre ./run x',
  'git -c core.pager=run log',
  'git diff --outp=a',
  'git grep -Orun x',
  'git commit',
  "bash -c 'rm a'",
  "ls 'unclosed",
])('%j counts as a write', (command) => {
  expect(isReadOnlyCommand(command)).toBe(false);
});
