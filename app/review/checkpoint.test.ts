import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test, vi } from 'vitest';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { setUpCodex } from '#e2e/support/codex.ts';
import { ChatClient, startChat, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';
import { numberedLines, testRepository } from '../git/test-folder.ts';

const AGENTS = { claude: setUpClaudeCode, codex: setUpCodex, local: setUpLocalProvider };

async function start(files, agent = 'local') {
  const sandbox = useSandbox();
  const server = await useServer(AGENTS[agent](sandbox));
  const folder = testRepository(sandbox, files);
  const chat = await startChat(sandbox, { team: 'quick', agent });
  await chat.api.chats.update({ chatId: chat.chatId, mode: 'all' });
  return { sandbox, server, folder, chat, api: chat.api, chatId: chat.chatId };
}

/** Has the sandbox's `git` run these commands first. */
function wrapGit(sandbox, commands) {
  const script = `#!/bin/sh\n${commands}\nPATH=/usr/bin:/bin exec git "$@"\n`;
  chmodSync(sandbox.write(join(sandbox.bin, 'git'), script), 0o755);
}

/** Waits until the last tool's work has been looked at, as it has by the time a person has read the next card. */
async function caughtUp(sandbox) {
  const database = new DatabaseSync(join(sandbox.data, 'relevo.db'), { readOnly: true });
  const behind = database.prepare("SELECT 1 FROM checkpoints WHERE body ->> 'open' = 'behind'");
  await vi.waitUntil(() => !behind.get(), { timeout: 60_000 }).finally(() => database.close());
}

const lastTurn = (chat) => ({ chatId: chat.chatId, turnId: chat.of('changes').at(-1).turnId });
const changesOf = ({ api, chatId }, scope) => api.review.changes({ chatId, scope });
const lastChanges = (chat) => changesOf(chat, { kind: 'turn', turnId: lastTurn(chat).turnId });
const undo = (chat, except = []) => chat.api.review.setUndone({ ...lastTurn(chat), undone: true, except });
const paths = ({ files }) => files.map(({ path }) => path);

async function changedLines(chat, scope, path) {
  const { from, to } = await changesOf(chat, scope);
  const { hunks } = await chat.api.review.diff({ chatId: chat.chatId, from, to, path });
  return hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind !== 'context').map(({ text }) => text));
}

test.each(Object.keys(AGENTS))(
  'on %s, in every mode, a slow checkpoint still precedes the first write, and the user’s Git is left alone',
  async (agent) => {
    const { sandbox, server, folder, chat, api, chatId } = await start({ 'a.txt': 'first\n', 'b.txt': 'b\n' }, agent);
    folder.write({ 'b.txt': 'stashed\n' });
    folder.git('stash');
    folder.write({ 'b.txt': 'staged\n' });
    folder.git('add', 'b.txt');
    const usersGit = () => [
      folder.git('ls-files', '--stage'),
      folder.git('for-each-ref', 'refs/heads', 'refs/stash'),
      folder.git('reflog', '--all'),
      readFileSync(folder.path('.git/HEAD'), 'utf8'),
    ];
    const untouched = usersGit();
    // Every snapshot reads the folder late, as in a huge repository. A write that did not wait would be in it.
    wrapGit(sandbox, 'case "$*" in *diff-files*|*--others*) sleep 0.4;; esac');

    const ways = {
      edit: (path) => ({ write: folder.path(path), content: 'new\n' }),
      command: (path) => ({ run: `echo new > ${path}`, writes: true }),
    };
    for (const [mode, way] of [
      ['ask', 'edit'],
      ['ask', 'command'],
      ['edits', 'edit'],
      ['all', 'command'],
    ]) {
      const path = `${mode}-${way}.txt`;
      await api.chats.update({ chatId, mode });
      server.script([{ ...ways[way](path), ...(mode === 'all' && { writes: false }) }], 'Done.');
      await chat.post('Write');
      if (mode === 'ask') await chat.answerPermission('allow');
      await chat.idle();
      expect(folder.read(path)).toBe('new\n');
      expect(await lastChanges(chat)).toMatchObject({ files: [{ path, status: 'added' }], contested: [] });
    }
    await undo(chat);
    expect([folder.read('all-command.txt'), usersGit()]).toEqual([undefined, untouched]);

    expect(folder.git('for-each-ref', 'refs/relevo')).not.toBe('');
    await api.chats.remove({ chatId });
    await chat.closeCore();
    expect([folder.git('for-each-ref', 'refs/relevo'), usersGit()]).toEqual(['', untouched]);
  },
);

test('what the user saves while a command waits for permission, or a refused edit names, is not the turn’s', async () => {
  const { server, folder, chat, api, chatId } = await start({ 'mine.txt': 'old\n' });
  await api.chats.update({ chatId, mode: 'ask' });
  server.script(
    [{ write: folder.path('mine.txt'), content: 'agent\n' }],
    [{ write: folder.path('first.txt'), content: 'first\n' }],
    [{ run: 'sleep 0.1; echo made > made.txt' }],
    'Done.',
  );
  await chat.post('Work');
  await chat.answerPermission('deny');
  await chat.answerPermission('allow');
  await chat.until(() => chat.of('permission').length === 3);
  folder.write({ 'mine.txt': 'typed meanwhile\n' });
  // Nobody saves a file and answers a card within one tick of the file system's clock.
  await api.review.changes({ chatId, scope: { kind: 'uncommitted' } });
  await api.review.changes({ chatId, scope: { kind: 'uncommitted' } });
  await chat.answerPermission('allow');
  await chat.idle();
  expect(paths(await lastChanges(chat))).toEqual(['first.txt', 'made.txt']);
  await undo(chat);
  expect(['mine.txt', 'first.txt', 'made.txt'].map(folder.read)).toEqual(['typed meanwhile\n', undefined, undefined]);
});

test.each(Object.keys(AGENTS))('on %s, undo keeps what the user changed while a card waited', async (agent) => {
  const files = { 'a.txt': numberedLines(20), 'gone.txt': 'gone\n', 'mine.txt': 'mine\n' };
  const { sandbox, server, folder, chat, api, chatId } = await start(files, agent);
  await api.chats.update({ chatId, mode: 'ask' });
  // The local agent's own tool refuses to edit a file that changed while it waited.
  const edit = (line) =>
    agent === 'local'
      ? { run: `sed -i '${line}s/.*/agent/' a.txt` }
      : { edit: folder.path('a.txt'), from: `const line${line} = ${line};`, to: 'agent' };
  const read = [{ read: folder.path('a.txt') }];
  server.script(read, [edit(2)], [{ run: 'rm gone.txt', writes: true }], read, [edit(10)], 'Done.');
  await chat.post('Work');
  const meanwhile = [
    () => ({ 'a.txt': `${folder.read('a.txt')}first\n` }),
    () => ({ 'a.txt': `${folder.read('a.txt')}second\n`, 'mine.txt': null, 'new.txt': 'new\n' }),
    () => ({ 'a.txt': `${folder.read('a.txt')}third\n` }),
  ];
  for (const [index, change] of meanwhile.entries()) {
    await chat.until(() => chat.of('permission').length > index);
    await caughtUp(sandbox);
    folder.write(change());
    await chat.answerPermission('allow');
  }
  await chat.idle();
  expect(await lastChanges(chat)).toMatchObject({
    files: [{ path: 'a.txt', added: 2, removed: 2 }, { path: 'gone.txt' }],
    contested: [],
  });
  expect(await undo(chat)).toEqual({ conflicts: [] });
  expect(['a.txt', 'gone.txt', 'mine.txt', 'new.txt'].map(folder.read)).toEqual([
    `${numberedLines(20)}first\nsecond\nthird\n`,
    'gone\n',
    undefined,
    'new\n',
  ]);
});

test.each([
  ['claude', [], `${numberedLines(20)}mine\n`],
  ['local', [], `${numberedLines(20)}mine\n`],
  // Its patch does not wait for a snapshot.
  ['codex', ['a.txt'], `${numberedLines(20).replace('const line2 = 2;', 'agent')}mine\n`],
])('on %s, undo keeps what the user saved while the model thought', async (agent, conflicts, afterwards) => {
  const { server, folder, chat } = await start({ 'a.txt': numberedLines(20), 'b.txt': numberedLines(20) }, agent);
  const edit = (path) => [{ edit: folder.path(path), from: 'const line2 = 2;', to: 'agent' }];
  const read = (path) => [{ read: folder.path(path) }];
  const save = () => (folder.write({ 'a.txt': `${numberedLines(20)}mine\n` }), read('a.txt'));
  server.script(read('b.txt'), edit('b.txt'), save, edit('a.txt'), 'Done.');
  await chat.say('Work');
  expect(paths(await lastChanges(chat))).toEqual(['a.txt', 'b.txt']);
  expect([await undo(chat), folder.read('a.txt')]).toEqual([{ conflicts }, afterwards]);
});

test.each([
  ['command', 4],
  ['patch', 1],
])('on codex, what the user did before a %s that does not wait is not undone', async (tool, looks) => {
  const { sandbox, server, folder, chat } = await start({ 'a.txt': numberedLines(20), 'mine.txt': 'mine\n' }, 'codex');
  const log = join(sandbox.root, 'snapshots');
  wrapGit(sandbox, `case "$*" in *numstat*) printf . >> ${log};; esac`);
  const think = async () => {
    folder.write({ 'a.txt': `${numberedLines(20)}mine\n`, 'mine.txt': null });
    sandbox.write(log, '');
    await vi.waitUntil(() => readFileSync(log, 'utf8').length >= looks, { timeout: 60_000 });
    const patch = { edit: folder.path('a.txt'), from: 'const line2 = 2;', to: 'agent' };
    return [tool === 'patch' ? patch : { run: `sed -i '2s/.*/agent/' a.txt` }];
  };
  server.script(think, 'Done.');
  await chat.say('Work');
  expect([paths(await lastChanges(chat)), await undo(chat)]).toEqual([['a.txt'], { conflicts: ['a.txt'] }]);
});

test('a change of the user’s that overlaps the turn’s is a conflict, also when the role edits the file again', async () => {
  const { sandbox, server, folder, chat, api, chatId } = await start({ 'a.txt': 'old\n' });
  await api.chats.update({ chatId, mode: 'ask' });
  server.script([{ run: 'echo agent > a.txt' }], [{ run: 'echo more >> a.txt' }], 'Done.');
  await chat.post('Work');
  await chat.answerPermission('allow');
  await chat.until(() => chat.of('permission').length === 2);
  await caughtUp(sandbox);
  folder.write({ 'a.txt': 'agent, corrected\n' });
  await chat.answerPermission('allow');
  await chat.idle();
  expect([await undo(chat), folder.read('a.txt')]).toEqual([{ conflicts: ['a.txt'] }, 'agent, corrected\nmore\n']);
});

test('undo unstages what the turn staged, and nothing that the user staged before, during or after it', async () => {
  const files = { 'a.txt': numberedLines(9), before: '1', during: '1', after: '1' };
  const { server, folder, chat } = await start(files);
  const stage = (path, content) => (folder.write({ [path]: content }), folder.git('add', path));
  stage('before', 'staged');
  folder.write({ before: 'not staged' });
  server.script(
    [{ read: folder.path('a.txt') }],
    () => (stage('during', 'staged'), [{ run: 'git mv a.txt b.txt; echo 2 > after; git add after before' }]),
    'Done.',
  );
  await chat.say('Rename');
  stage('after', 'staged');
  folder.write({ after: '2\n' });
  await undo(chat);
  expect(folder.git('status', '--short', '-uno').split('\n')).toEqual(['MM after', 'MM before', 'M  during']);
  expect(['before', 'during', 'after'].map((path) => folder.git('show', `:${path}`))).toEqual(Array(3).fill('staged'));
});

test('an ignored file that an edit wrote is named, and its turn is never undone in full', async () => {
  const { server, folder, chat, api, chatId } = await start({ '.gitignore': '.env*\n' });
  const write = (path) => ({ write: folder.path(path), content: 'new\n' });
  server.script([write('.env'), { edit: folder.path('.env.none'), from: 'a', to: 'b' }, write('c.txt')], 'Done.');
  await chat.say('Work');
  expect(chat.notices).toEqual([expect.stringMatching(/no puede recuperar lo que contenían: \.env$/)]);
  await undo(chat);
  expect((await api.review.get({ chatId })).turns).toMatchObject([{ undone: true, ignored: ['.env'] }]);
  expect(await chat.until(() => chat.of('changes').find(({ undone }) => undone))).toMatchObject({ partly: true });
});

test('undo never takes the work of a chat that ran at the same time, and lines of both are a conflict', async () => {
  const { server, folder, chat, api } = await start({ 'both.ts': numberedLines(20) });
  const other = await ChatClient.open(
    api,
    (await api.chats.create({ projectId: chat.projectId, reuse: false })).chatId,
  );
  await api.chats.update({ chatId: other.chatId, mode: 'all' });
  const edit = (line, to) => ({ edit: folder.path('both.ts'), from: `const line${line} = ${line};`, to });
  server.script(
    [{ read: folder.path('both.ts') }, edit(1, 'ours')],
    async () => {
      await other.say('Theirs');
      return [{ run: 'echo ours > ours.txt' }];
    },
    [{ read: folder.path('both.ts') }, edit(2, 'theirs'), { write: folder.path('theirs.txt'), content: 'theirs\n' }],
  );
  await chat.say('Ours');
  const changes = await lastChanges(chat);
  expect([paths(changes), changes.contested]).toEqual([['both.ts', 'ours.txt'], ['both.ts']]);

  const both = folder.read('both.ts');
  expect(await undo(chat)).toEqual({ conflicts: ['both.ts'] });
  expect(folder.read('ours.txt')).toBe('ours\n');
  expect(await undo(chat, ['both.ts'])).toEqual({ conflicts: [] });
  expect(['both.ts', 'ours.txt', 'theirs.txt'].map(folder.read)).toEqual([both, undefined, 'theirs\n']);
  expect(paths(await changesOf(chat, { kind: 'sprint', sprint: 1 }))).toEqual(['both.ts']);
});

test('a role’s diff leaves out what others did between its turns, and the sprint’s what was undone', async () => {
  const { server, folder, chat } = await start({ 'a.ts': numberedLines(30), 'old.ts': numberedLines(9) });
  const change = async (line, role) => {
    server.script([{ run: `sed -i '${line}s/.*/${role} ${line}/' a.ts` }], 'Done.');
    await chat.say('Change it', role);
  };
  await change(1, 'developer');
  await change(10, 'qa');
  const byQa = lastTurn(chat);
  folder.write({ 'a.ts': folder.read('a.ts').replace('const line20 = 20;', 'user') });
  await change(30, 'developer');
  server.script([{ run: 'mv old.ts ñu.ts' }], 'Done.');
  await chat.say('Rename it');

  const [sprint, developers] = [
    { kind: 'sprint', sprint: 1 },
    ['const line1 = 1;', 'developer 1', 'const line30 = 30;', 'developer 30'],
  ];
  expect(await changedLines(chat, { ...sprint, role: 'developer' }, 'a.ts')).toEqual(developers);
  expect(await changedLines(chat, sprint, 'a.ts')).toEqual(developers.toSpliced(2, 0, 'const line10 = 10;', 'qa 10'));
  expect(await changesOf(chat, sprint)).toMatchObject({
    files: [{ path: 'a.ts' }, { path: 'ñu.ts', oldPath: 'old.ts' }],
    flagged: ['a.ts'],
    contested: [],
  });

  await Promise.all([1, 2].map(() => chat.api.review.setUndone({ ...byQa, undone: true })));
  expect(folder.read('a.ts').match(/^(?!const).+/gm)).toEqual(['developer 1', 'user', 'developer 30']);
  expect(await changedLines(chat, sprint, 'a.ts')).toEqual(developers);
  expect((await changesOf(chat, sprint)).flagged).toEqual([]);
});

test('when Git fails, the turn goes on and the chat says that it was not recorded', async () => {
  const { sandbox, server, folder, chat } = await start({ 'a.txt': 'a\n' });
  const fullDisk = `case "$*" in *write-tree*) echo 'No space left' >&2; exit 128;; esac`;
  wrapGit(sandbox, fullDisk);
  server.script([{ run: 'echo b > a.txt' }], 'Done.');
  await chat.say('Write');
  expect([folder.read('a.txt'), chat.of('changes')]).toEqual(['b\n', []]);
  expect(chat.notices).toEqual([expect.stringContaining('No se pudo registrar'), 'Git falló: No space left']);
});
