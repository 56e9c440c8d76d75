import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpCodex } from './support/codex.ts';
import { expect, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';

const SPANISH = { env: { LANG: 'es_ES.UTF-8' } };

test('wrong usage exits with 2 and says why on standard error, in the language of LANG', async ({ relevo }) => {
  expect((await relevo.cli(['--help'], SPANISH)).stdout).toMatch(/^Uso: relevo[^]*Órdenes:/);
  const cases = [
    [['rols'], 'No existe la orden «rols»'],
    [['run', '--contine'], '¿Querías decir --continue?'],
    [['run', '--permissions', 'root', 'hi'], '«root» no es uno de estos: ask, edits, all'],
    [['run', '--continue', '--chat', 'x', 'hi'], 'no se puede usar con'],
    [['roles'], 'relevo init'],
    [['init', '--team', 'none'], 'sprint, quick, explore-work-verify'],
    [['providers', 'add', 'x', '--base-url', 'http://127.0.0.1:1', '--key-env', 'sk-pasted'], 'y no la clave'],
  ] as const;
  for (const [args, reason] of cases) {
    const result = await relevo.cli([...args], SPANISH);
    expect(result, args.join(' ')).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(reason) });
  }
});

test('init works on a computer with no Git and no agent, and says what to install', async ({ relevo, sandbox }) => {
  const { exitCode, stderr } = await relevo.cli(['init'], { env: { PATH: sandbox.bin } });
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/Git .* was not found[^]*npm install -g @anthropic-ai\/claude-code/);
  expect(existsSync(join(sandbox.project, '.relevo/project.json'))).toBe(true);
});

test('the table is set row by row, from a subfolder or with -C, and a clone reads it', async ({ relevo, sandbox }) => {
  const local = await setUpLocalProvider(sandbox, { register: false });
  expect((await relevo.cli(['providers', 'add', 'local', '--base-url', local.url])).stdout).toContain('local-small');
  expect((await relevo.cli(['init', '--team', 'quick', '--agent', 'local'])).exitCode).toBe(0);
  mkdirSync(join(sandbox.project, 'src'));
  const set = await relevo.cli(['-C', 'src', 'roles', 'set', 'qa', '--model', 'local-small', '--effort', 'high']);
  expect(set.stdout).toMatch(/qa +local \(project\) +local-small \(row\) +high \(row\)/);
  for (const wrong of [
    ['nobody', '--effort', 'low'],
    ['qa', '--model', 'huge'],
    ['qa', '--effort', 'medium'],
  ])
    expect((await relevo.cli(['roles', 'set', ...wrong])).exitCode).toBe(2);

  const clone = join(sandbox.root, 'clone');
  for (const file of ['.relevo/project.json', '.relevo/routes.json'])
    sandbox.write(join(clone, file), readFileSync(join(sandbox.project, file), 'utf8'));
  const cloned = await relevo.cli(['roles', '--json', '-C', clone]);
  expect(cloned.stderr).toContain('not trusted');
  expect(JSON.parse(cloned.stdout)).toMatchObject([
    { role: 'developer', agent: 'local', model: 'local-large', effort: 'auto' },
    { role: 'qa', agent: 'local', model: 'local-small', effort: 'high' },
  ]);
  const cleared = await relevo.cli(['roles', 'set', 'qa', '--model', 'default', '--effort', 'default']);
  expect(cleared.stdout).toMatch(/qa +local \(project\) +local-large \(default\) +auto \(default\)/);
  await local.close();
});

test('an imported profile routes the request once it is active, and a pin outranks it', async ({ relevo, sandbox }) => {
  const local = await setUpLocalProvider(sandbox);
  await relevo.cli(['init', '--team', 'explore-work-verify', '--agent', 'local']);
  const file = sandbox.write(join(sandbox.home, 'models.json'), {
    'gentle-ai-explore': { model: 'local/local-small', thinking: 'high' },
    'gentle-ai-worker': 'openai/gpt',
  });
  const imported = await relevo.cli(['profiles', 'import', file, '--name', 'Más barato']);
  expect(imported).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('openai-codex/gpt') });
  await relevo.cli(['profiles', 'use', 'más barato']);
  local.script('One.', 'Two.');
  await relevo.cli(['run', 'Look around']);
  await relevo.cli(['profiles', 'pin', 'best']);
  await relevo.cli(['run', 'Look again']);
  expect(local.turns).toMatchObject([{ model: 'local-small', effort: 'high' }, { model: 'local-large' }]);

  await relevo.cli(['profiles', 'unpin']);
  expect(existsSync(join(sandbox.project, '.relevo/profile.json'))).toBe(false);
  const { roles } = JSON.parse((await relevo.cli(['profiles', 'export', 'Más barato'])).stdout);
  expect(roles).toEqual({ explorer: { model: 'local/local-small', effort: 'high' } });
  await local.close();
});

test('doctor says what it found, with no key, e-mail or home folder', async ({ relevo, sandbox, claude: _ }) => {
  const codex = await setUpCodex(sandbox, { account: 'chatgpt' });
  const data = join(sandbox.home, 'data');
  sandbox.write(join(data, 'providers.json'), {
    providers: [{ 'me@example.invalid scripted-key': 1, name: 'a', baseUrl: '' }],
  });
  const { stdout, exitCode } = await relevo.cli(['doctor'], { env: { RELEVO_HOME: data } });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Claude Code [\d.]+: Ready[^]*ANTHROPIC_API_KEY[^]*Codex [\d.]+: Ready[^]*plus subscription/);
  expect(stdout).toContain('In ~/data/providers.json, the field');
  for (const secret of ['scripted-key', 'example.invalid', sandbox.home]) expect(stdout).not.toContain(secret);
  await codex.close();
});
