import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitPaths, uncommittedChanges } from './commit.ts';
import { readFileDiff } from './diffs.ts';
import { createTestProject } from './test-project.ts';

test('commits exactly the given paths and leaves the rest staged', async () => {
  const { repository, git, write } = await createTestProject({ a: '1', gone: 'x', was: 'y' }, { subfolder: 'año' });
  write({ a: 'staged', '../outside': '1' });
  git('add', 'a', '../outside');
  write({ a: 'edited again', gone: null, was: null, 'was/file': '2', 'was/other': '3', '*': '4' });
  const paths = ['gone', 'was', 'was/file', '*', '../outside'];
  expect(await commitPaths(repository, { paths, message: '#1 Añade' })).toBe(git('rev-parse', 'HEAD'));
  expect(git('show', '--relative', '--name-status', '--format=%s')).toBe(
    '#1 Añade\n\nA\t*\nD\tgone\nD\twas\nA\twas/file',
  );
  expect(git('status', '--short')).toBe('MM a\nA  ../outside\n?? was/other');
  expect(git('show', ':./a')).toBe('staged');
});

test('shows and makes the first commit', async () => {
  const { repository, git, write } = await createTestProject(undefined, { subfolder: 'sub' });
  expect((await uncommittedChanges(repository)).files).toEqual([]);
  write({ a: '1\n' });
  expect((await uncommittedChanges(repository)).files).toMatchObject([{ path: 'a', status: 'added', added: 1 }]);
  await commitPaths(repository, { paths: ['a'], message: 'Start' });
  expect(git('status', '--short')).toBe('');
  expect(git('show', 'HEAD:sub/a')).toBe('1');
});

test('converted line endings are not uncommitted changes', async () => {
  const files = { '.gitattributes': '* text=auto\n', a: '1\r\n2\r\n', b: '1\r\n' };
  const { repository, write } = await createTestProject(files);
  write({ a: '1\r\n3\r\n' });
  const { from, to, files: changed } = await uncommittedChanges(repository);
  expect(changed).toMatchObject([{ path: 'a', added: 1, removed: 1 }]);
  expect(await readFileDiff(repository, from, to, changed[0])).toMatchObject({
    hunks: [{ lines: [{ text: '1' }, { text: '2' }, { text: '3' }] }],
  });
});

test("a hook's formatting ends up in the commit and in the index", async () => {
  const { repository, git, write, script } = await createTestProject({ 'a.js': '1' });
  const format = `for f in $(git diff --cached --name-only -- '*.js'); do echo neat > $f; git add $f; done`;
  script(join(repository.gitDir, 'hooks/pre-commit'), format);
  write({ 'a.js': 'messy' });
  await commitPaths(repository, { paths: ['a.js'], message: 'Edit' });
  expect([git('show', 'HEAD:a.js'), git('status', '--short')]).toEqual(['neat', '']);
});

test('a file that the user untracked and ignored is committed as deleted, and stays on disk', async () => {
  const { repository, git, write, disk } = await createTestProject({ '.env': 'old' });
  git('rm', '--cached', '.env');
  write({ '.gitignore': '.env', '.env': 'secret' });
  await commitPaths(repository, { paths: ['.env', '.gitignore'], message: 'Untrack' });
  expect([git('ls-tree', '--name-only', 'HEAD'), disk()['.env']]).toEqual(['.gitignore', 'secret']);
});

test('says why it cannot commit, and changes nothing', async () => {
  const { repository, git, write, script } = await createTestProject({ a: '1' });
  const refusal = (paths: string[], message = 'Edit') =>
    commitPaths(repository, { paths, message }).catch((error) => error.notice);
  write({ new: '1' });
  expect(await refusal(['a'])).toEqual({ code: 'gitNothingToCommit' });
  expect(await refusal(['new'], ' \n')).toEqual({ code: 'gitEmptyMessage' });
  script(join(repository.gitDir, 'hooks/pre-commit'), 'echo lint failed; exit 3');
  expect(await refusal(['new'])).toEqual({ code: 'gitHookFailed', output: 'lint failed' });
  git('config', 'user.name', '');
  expect(await refusal(['new'])).toEqual({ code: 'gitNoIdentity' });
  write({ '.git/index.lock': '' });
  expect(await refusal(['new'])).toMatchObject({ code: 'gitIndexLocked' });
  write({ '.git/MERGE_HEAD': git('rev-parse', 'HEAD') });
  expect(await refusal(['new'])).toEqual({ code: 'gitOperationInProgress', operation: 'merge' });
  expect([git('status', '--short'), git('rev-list', '--count', 'HEAD')]).toEqual(['?? new', '1']);
});
