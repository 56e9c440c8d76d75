import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { ScriptedServer } from './scripted/server.ts';
import { BUILD } from './support/built-app.ts';
import { test as base, expect } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { descendantsOf, stillRunning } from './support/processes.ts';

const CLI = join(BUILD, 'main/cli.js');

const test = base.extend<{ local: ScriptedServer }>({
  async local({ sandbox }, provide) {
    const server = await setUpLocalProvider(sandbox);
    sandbox.write(join(sandbox.project, '.relevo/project.json'), { team: 'quick', agent: 'local' });
    await provide(server);
    await server.close();
  },
});

function events(stdout: string): Record<string, unknown>[] {
  return stdout.split('\n').map((line) => JSON.parse(line) as Record<string, unknown>);
}

test('a sprint waits at its gate, and --yes takes it through both agents', async ({
  relevo,
  sandbox,
  claude,
  codex,
}) => {
  await relevo.cli(['init', '--agent', 'claude']);
  await relevo.cli(['roles', 'set', 'developer', '--agent', 'codex', '--effort', 'low']);
  const step = (document: string): Parameters<ScriptedServer['script']> => [
    [{ write: join(sandbox.project, 'docs/sprints/01', document), content: '# Done\n' }],
    [{ say: `Wrote ${document}.` }, { handoff: { summary: `See ${document}` } }],
  ];
  claude.script(...step('stories.md'), ...step('design.md'), ...step('review.md'));
  codex.script(...step('implementation.md'), 'Over to QA.');

  const first = await relevo.cli(['run', '--model', 'haiku', '-'], { input: 'Add a basket\n' });
  expect(first.exitCode, first.stderr).toBe(0);
  expect(first.stdout).toMatch(
    /Product Owner · Claude Code · Haiku[^]*Wrote stories.md.[^]*relevo run --continue --yes/,
  );
  expect(claude.turns).toHaveLength(2);
  expect(claude.turns[0]).toMatchObject({
    model: expect.stringContaining('haiku'),
    text: expect.stringContaining('Add a basket'),
  });

  const rest = await relevo.cli(['run', '--continue', '--yes'], { env: { LANG: 'es_ES.UTF-8' } });
  expect(rest.exitCode, rest.stderr).toBe(0);
  expect(rest.stdout).toMatch(/Ahora trabaja Codex[^]*Vuelve Claude Code[^]*Sprint terminado/);
  expect(codex.turns[0]).toMatchObject({ effort: 'low', text: expect.stringContaining('See design.md') });
  expect(claude.turns).toHaveLength(6);
});

test('a permission that nobody can answer is denied, and --permissions holds for one run', async ({
  relevo,
  sandbox,
  local,
}) => {
  const write = (name: string): string => join(sandbox.project, name);
  local.script([{ write: write('a.txt'), content: 'a' }], 'Written.');
  expect((await relevo.cli(['run', '--permissions', 'all', 'Write a'])).exitCode).toBe(0);
  expect(readFileSync(write('a.txt'), 'utf8')).toBe('a');

  local.script([{ ask: [{ text: 'Which?', options: [{ label: 'b' }, { label: 'c' }] }] }]);
  local.script([{ write: write('b.txt'), content: 'b' }], 'I could not.');
  const denied = await relevo.cli(['run', '--continue', '--yes', 'Write b']);
  expect(denied).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--permissions') });
  expect(denied.stdout).toMatch(/Which\? → Not answered[^]*Denied: Edit b.txt/);
  expect(existsSync(write('b.txt'))).toBe(false);
});

test('--yes never approves a check command', async ({ relevo, sandbox, local }) => {
  sandbox.write(join(sandbox.project, '.relevo/project.json'), { team: 'quick', agent: 'local', check: 'touch ran' });
  await relevo.cli(['init', '--trust']);
  local.script([{ write: join(sandbox.project, 'a.txt'), content: 'a' }], [{ handoff: { summary: 'Done' } }]);
  for (const args of [['--permissions', 'all', 'Go'], ['--continue']])
    expect(await relevo.cli(['run', '--yes', ...args])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('touch ran'),
    });
  expect(existsSync(join(sandbox.project, 'ran'))).toBe(false);
});

test('piped text has no escape sequence, and a cut stream is not doubled', async ({ relevo, local }) => {
  const reply = 'Once \u001B]0;title\u0007upon \u009B2Ja time.';
  local.script({ moves: [{ say: reply }], cut: 'drop' }, reply, { moves: [{ say: reply }], cut: 'drop' }, reply);
  const plain = await relevo.cli(['run', 'Tell me']);
  const json = await relevo.cli(['run', '--json', 'Tell me']);
  expect(local.turns).toHaveLength(4);
  for (const { stdout } of [plain, json]) {
    expect(stdout.match(/Once/g)).toHaveLength(1);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect(events(json.stdout)).toContainEqual(expect.objectContaining({ type: 'text', text: reply }));
});

test('flags change one chat alone, and a row that outranks one is named', async ({ relevo, sandbox, local }) => {
  const other = await setUpLocalProvider(sandbox, { register: false });
  other.script('From the URL.');
  const flags = ['--base-url', other.url, '--model', 'local-small', '--effort', 'high'];
  expect((await relevo.cli(['run', ...flags, 'Hi'])).exitCode).toBe(0);
  expect(other.turns).toMatchObject([{ model: 'local-small', effort: 'high' }]);
  expect(JSON.parse((await relevo.cli(['roles', '--json'])).stdout)[0]).toMatchObject({
    agent: 'local',
    model: 'local-large',
    effort: 'auto',
  });

  expect((await relevo.cli(['run', '/model local-small'])).exitCode).toBe(0);
  local.script('From the row.');
  const { stdout } = await relevo.cli(['run', '--model', 'local-large', 'Hi']);
  expect(stdout).toContain('--model does not apply to Full Stack Developer, which uses local-small');
  expect(local.turns).toMatchObject([{ model: 'local-small' }]);
  await other.close();
});

test('a refusal leaves no chat behind, and a failure exits with 1', async ({ relevo, sandbox, local }) => {
  const cutShort = sandbox.write(join(sandbox.home, 'providers.json'), '{"providers": [');
  expect((await relevo.cli(['run', '--providers-config', cutShort, 'Hi'])).exitCode).toBe(1);
  expect((await relevo.cli(['run', '--role', 'nobody', 'Hi'])).exitCode).toBe(2);
  expect((await relevo.cli(['run', '--model', 'huge', '--name', 'Kept?', 'Hi'])).exitCode).toBe(2);
  expect(await relevo.cli(['run', '/effort extreme'])).toMatchObject({ exitCode: 2, stdout: '' });
  local.script({ refuse: 'usage-limit' });
  const failed = await relevo.cli(['run', '--json', '--name', 'The only one', 'Hi']);
  expect(failed.exitCode).toBe(1);
  expect(events(failed.stdout).slice(-2)).toMatchObject([
    { type: 'failure', headline: { code: expect.any(String) }, text: expect.stringContaining('quota') },
    { type: 'end', exitCode: 1 },
  ]);
  const [project] = (await relevo.api().app.get({})).projects;
  const { chats } = await relevo.api().projects.get({ projectId: project?.id ?? '' });
  expect(chats).toMatchObject([{ title: 'The only one' }]);
});

test('a next role that cannot start fails the run, and --yes starts it later', async ({ relevo, sandbox, local }) => {
  const down = await setUpLocalProvider(sandbox, { name: 'down' });
  await down.close();
  await relevo.cli(['roles', 'set', 'qa', '--agent', 'down']);
  local.script([{ handoff: { summary: 'Built' } }], 'Reviewing.');
  expect(await relevo.cli(['run', '--yes', 'Go'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('QA is ready'),
  });
  await relevo.cli(['roles', 'set', 'qa', '--agent', 'project']);
  expect((await relevo.cli(['run', '--continue', '--yes'])).exitCode).toBe(0);
  expect(local.turns[1]?.latest).toContain('QA, the work is yours');
});

test('Ctrl+C stops the turn and ends the agent', async ({ relevo, sandbox, claude }) => {
  await relevo.cli(['init', '--agent', 'claude']);
  claude.script({ moves: [{ say: 'Half a reply' }], cut: 'hang' });
  const options = { cwd: sandbox.project, env: sandbox.env, extendEnv: false, reject: false };
  const child = execa(process.execPath, [CLI, 'run', 'Hi'], options);
  await expect.poll(() => claude.turns).toHaveLength(1);
  const agents = descendantsOf(child.pid ?? 0);
  expect(agents.map(({ command }) => command).join()).toContain('claude');
  child.kill('SIGINT');
  expect(await child).toMatchObject({ exitCode: 130, stdout: expect.stringContaining('Stopped.') });
  expect(stillRunning(agents)).toEqual([]);
});

test('on a terminal, a permission and a question are asked', async ({ sandbox, local }) => {
  test.skip(process.platform !== 'linux', 'The terminal is that of util-linux’s script');
  local.script([{ ask: [{ text: 'Which colour?', options: [{ label: 'Red' }, { label: 'Teal' }] }] }]);
  local.script([{ write: join(sandbox.project, 'colour.txt'), content: 'teal\n' }], 'Saved.');
  const options = { cwd: sandbox.project, env: sandbox.env, extendEnv: false };
  const child = execa('script', ['-qec', `node '${CLI}' run Paint`, '/dev/null'], options);
  let screen = '';
  child.stdout.on('data', (chunk) => (screen += String(chunk)));
  await expect.poll(() => screen).toMatch(/2\) Teal[^]*Enter skips/);
  child.stdin.write('2\r');
  await expect.poll(() => screen).toMatch(/\+teal[^]*1\) Allow[^]*Number:/);
  child.stdin.write('1\r');
  await child;
  expect(local.turns[1]?.toolResults.join()).toContain('Teal');
  expect(readFileSync(join(sandbox.project, 'colour.txt'), 'utf8')).toBe('teal\n');
});
