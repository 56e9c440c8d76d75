import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { openScriptedChat } from '#e2e/support/local-chat.ts';
import { unifiedDiff } from '../../diff.ts';

let chat;
beforeEach(async () => void (chat = await openScriptedChat()));

const inProject = (path) => join(chat.sandbox.project, path);
const put = (path, content) => chat.sandbox.write(inProject(path), content);
const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** Has the model make these calls, and gives what it was told. */
async function call(moves, answers, fields) {
  chat.server.script(moves);
  const { outcome, host } = await chat.run(fields, answers);
  expect(outcome).toEqual({ status: 'done' });
  return { results: chat.server.turns.at(-1).toolResults, host };
}

test('nothing outside the project is read, searched or written, by path or by link', async () => {
  const outside = join(chat.sandbox.root, 'project-next-door');
  chat.sandbox.write(join(outside, 'private.txt'), 'the heron');
  symlinkSync(outside, inProject('folder-link'));
  symlinkSync(join(outside, 'private.txt'), inProject('AGENTS.md'));
  symlinkSync(join(outside, 'new.txt'), inProject('dangling'));
  const { results, host } = await call([
    { read: '../project-next-door/private.txt' },
    { read: 'AGENTS.md' },
    { tool: 'search', input: { pattern: 'her', path: 'folder-link' } },
    { write: 'folder-link/deep/new.txt', content: 'x' },
    { edit: join(outside, 'private.txt'), from: 'the', to: 'a' },
    { write: 'dangling', content: 'x' },
    { write: '.Git/hooks/pre-commit', content: 'x' },
    { tool: 'search', input: { pattern: 'her' } },
  ]);
  expect(results).toEqual([
    ...Array.from({ length: 5 }, () => expect.stringContaining('outside the project')),
    expect.stringContaining('broken link'),
    expect.stringContaining('.git'),
    '[No matches]',
  ]);
  expect([readdirSync(outside), host.permissions]).toEqual([['private.txt'], []]);
  expect(chat.server.turns.at(-1).text).not.toContain('heron');
});

test('the host judges the file that a link leads to, also in a project that is itself a link', async () => {
  const cwd = join(chat.sandbox.root, 'atajo ñ');
  symlinkSync(chat.sandbox.project, cwd);
  symlinkSync(put('src/main.ts', 'a\n'), inProject('notes.md'));
  await chat.reopen({ cwd });
  const { host } = await call([{ write: 'notes.md', content: 'b\n' }]);
  expect(host.permissions[0].files).toEqual([{ path: join(cwd, 'src/main.ts'), diff: '@@ -1,1 +1,1 @@\n-a\n+b' }]);
});

test('edit and write keep a BOM and CRLF, and leave other lines and encodings alone', async () => {
  const paths = [
    put('a.txt', '\uFEFFaño\r\ndos\r\ntres\r\n'),
    put('b.txt', '\uFEFFold\r\n'),
    put('c.txt', 'a\r\nb\nc\n'),
  ];
  writeFileSync(inProject('latin.txt'), 'año', 'latin1');
  const { results } = await call([
    { read: 'a.txt' },
    { edit: 'a.txt', from: 'año\ndos', to: '$& uno\n(2)' },
    { write: 'b.txt', content: 'new\nlines\n' },
    { edit: 'c.txt', from: 'a', to: 'A' },
    { edit: 'latin.txt', from: 'a', to: 'b' },
  ]);
  expect(results[0]).toBe('año\ndos\ntres');
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual([
    '\uFEFF$& uno\r\n(2)\r\ntres\r\n',
    '\uFEFFnew\r\nlines\r\n',
    'A\r\nb\nc\n',
  ]);
  expect([results[4], readFileSync(inProject('latin.txt'), 'latin1')]).toEqual([
    expect.stringContaining('not UTF-8'),
    'año',
  ]);
});

test('a wrong call tells the model what to mend, and asks the user nothing', async () => {
  put('a.txt', 'x\nx\n');
  const { results, host } = await call([
    { edit: 'a.txt', from: 'x', to: 'y' },
    { edit: 'a.txt', from: 'z', to: 'y' },
    { tool: 'write', input: { path: 'b.txt' } },
    { tool: 'teleport', input: {} },
    { read: 'absent.txt' },
  ]);
  expect(results).toEqual(
    [/2 times/, /is not in/, /content/, /no tool "teleport"/, /no such file/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  expect([host.permissions, host.eventsOf('tool-end').map(({ failed }) => failed)]).toEqual([[], Array(5).fill(true)]);
});

test("the user's change while the card is open is not overwritten", async () => {
  const path = put('a.txt', 'one\n');
  const authorize = () => (writeFileSync(path, 'mine\n'), { allowed: true });
  const { results } = await call([{ edit: path, from: 'one', to: 'two' }], { authorize });
  expect([results[0], readFileSync(path, 'utf8')]).toEqual([
    expect.stringContaining('changed in the meantime'),
    'mine\n',
  ]);
});

test('search skips ignored files, lists files, and takes a folder or a glob', async () => {
  await execa('git', ['init'], { cwd: chat.sandbox.project, env: chat.sandbox.env, extendEnv: false });
  put('.gitignore', 'built\n');
  put('src/built/out.ts', 'Heron');
  put('src/[id]/año.ts', 'one\r\nHeron\r\n');
  put('README.md', 'heron');
  put('empty.ts', '');
  const search = (input) => ({ tool: 'search', input });
  const { results } = await call([
    search({ pattern: 'her(on|o)' }),
    search({ pattern: 'Heron', path: 'src/[id]' }),
    search({ glob: '*.ts' }),
    search({ pattern: 'Heron', path: 'src/built/out.ts' }),
    search({}),
    search({ pattern: '(' }),
  ]);
  expect(results).toEqual([
    'README.md:1:heron\nsrc/[id]/año.ts:2:Heron',
    'src/[id]/año.ts:2:Heron',
    'empty.ts\nsrc/[id]/año.ts',
    'src/built/out.ts:1:Heron',
    '.gitignore\nREADME.md\nempty.ts\nsrc/[id]/año.ts',
    expect.stringContaining('fatal'),
  ]);
});

test('a long file is read in pages, and a denied read is not read', async () => {
  put('long.txt', Array.from({ length: 20_000 }, (_, index) => `line ${index + 1}`).join('\n'));
  const { results } = await call([
    { read: 'long.txt' },
    { tool: 'read', input: { path: 'long.txt', line: 19_999 } },
    { read: '.' },
  ]);
  expect(results).toEqual([
    expect.stringMatching(/line (\d+)\n\[Lines 1-\1 of 20000/),
    'line 19999\nline 20000',
    'long.txt',
  ]);
  const denied = await call([{ read: 'long.txt' }], { rule: () => ({ verdict: 'deny', reason: 'No.' }) });
  expect(denied.results).toEqual(['Not allowed: No.']);
});

test('a command reports its failure, its time limit, and only the ends of a 50 MB output', async () => {
  const { results } = await call([
    { run: 'echo oops >&2; exit 3' },
    { tool: 'run', input: { command: 'sleep 60', seconds: 0.1 } },
    { run: 'echo start; yes | head -c 50000000; echo end' },
  ]);
  expect(results.slice(0, 2)).toEqual(['oops\n[Exit code 3]', '[Ended after 0.1 s.]']);
  expect(results[2]).toMatch(/^start\n[^]{1000,64100}\nend$/);
});

const STUBBORN = `trap '' TERM; sleep 60 & echo $! > pid.new; mv pid.new pid; wait`;
async function startedPid() {
  await expect.poll(() => existsSync(inProject('pid'))).toBe(true);
  return Number(readFileSync(inProject('pid'), 'utf8'));
}

test('Stop ends a command and its children, and a background process ends with its command', async () => {
  const stop = new AbortController();
  chat.server.script([{ run: STUBBORN }]);
  const turn = chat.run({ signal: stop.signal });
  const pid = await startedPid();
  stop.abort();
  expect((await turn).outcome).toEqual({ status: 'stopped' });
  const { results } = await call([{ run: 'sleep 60 & echo $!' }]);
  await expect.poll(() => [pid, Number(results[0])].filter(isAlive)).toEqual([]);
});

test('when Relevo is killed mid-command, the command dies and the conversation resumes', async () => {
  const { sandbox, server, status } = chat;
  server.script([{ say: 'Starting.' }, { run: STUBBORN }]);
  const script = `
    import { createLocalAgent } from '#app/agents/local/local-agent.ts';
    import { createRecordingHost, turnRequest } from '#e2e/support/recording-host.ts';
    const [baseUrl, cwd, model] = process.argv.slice(1);
    const agent = createLocalAgent({ env: process.env, home: process.env.RELEVO_HOME }, { provider: { name: 'local', baseUrl }, storedKey() {} });
    const host = createRecordingHost({ emit: (event) => event.type === 'resume' && console.log(event.token) });
    await agent.open({ cwd }).run(turnRequest({ model: JSON.parse(model), text: 'Build the mill.' }), host);`;
  const args = ['--input-type=module', '-e', script, server.url, sandbox.project, JSON.stringify(status.models[0])];
  const relevo = execa('node', args, { cwd: import.meta.dirname, env: sandbox.env, extendEnv: false, reject: false });
  const pid = await startedPid();
  relevo.kill('SIGKILL');
  await expect.poll(() => isAlive(pid)).toBe(false);

  await chat.reopen({ resume: (await relevo).stdout });
  expect((await chat.run({ text: 'Build the mill.' })).outcome).toEqual({ status: 'done' });
  expect(server.turns[1].text).toMatch(/Build the mill\.[^]*Starting\.[^]*interrupted/);
  expect(server.turns[1].text.split('Build the mill.')).toHaveLength(2);
});

test('a diff has a hunk for each distant change', () => {
  const lines = Array.from({ length: 20 }, (_, index) => String(index + 1));
  const changed = lines.with(0, 'one').toSpliced(17, 1);
  expect(unifiedDiff(lines.join('\n'), changed.join('\n'))).toBe(
    '@@ -1,4 +1,4 @@\n-1\n+one\n 2\n 3\n 4\n@@ -15,6 +15,5 @@\n 15\n 16\n 17\n-18\n 19\n 20',
  );
  expect(unifiedDiff('', 'new\n')).toBe('@@ -0,0 +1,1 @@\n+new');
});
