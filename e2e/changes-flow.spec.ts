import { testFolder } from '#app/git/test-folder.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, send } from './support/ui.ts';

const handOff = (summary) => [{ handoff: { summary } }];

test('the check runs once approved, sends failures back within the cap, and gives QA its result', async ({
  relevo,
  claude,
  sandbox,
}) => {
  const folder = testFolder(sandbox);
  const check = 'echo run >> runs; echo "estado $(cat state)"; grep -q bien state';
  folder.write({ '.relevo/project.json': JSON.stringify({ version: 1, team: 'quick', check }), state: 'mal' });
  const page = await relevo.openProject();
  const { projectId, chatId } = relevo.project;
  await relevo.api().chats.update({ chatId, mode: 'all' });
  const log = page.getByRole('log', { name: 'Conversación' });
  const approval = page.getByRole('group', { name: '¿Ejecutar la comprobación del proyecto?' });

  await test.step('nothing runs before the user has seen the exact command', async () => {
    claude.script(handOff('Todo pasa, de verdad'));
    await send(page, 'Arréglalo');
    await expect(approval).toContainText(check);
    expect(folder.read('runs')).toBeUndefined();
    await expectAccessible(page);
  });

  await test.step('a failure goes back with its output, three times', async () => {
    claude.script(handOff('Uno'), handOff('Dos'), handOff('Tres'));
    await button(approval, 'Aprobar y ejecutar').click();
    await expect(button(page, 'Una ronda más')).toBeVisible();
    await expect(page.getByRole('group', { name: 'La comprobación sigue fallando tras 3 rondas' })).toBeVisible();
    await expect(log).toContainText('Comprobación fallida');
    await expect(log).toContainText('estado mal');
    expect(claude.turns[1].latest).toMatch(/failed \(exit code 1\).*estado mal/s);
    expect([folder.read('runs'), claude.turns.length]).toEqual(['run\n'.repeat(4), 4]);
  });

  await test.step('QA gets the real result', async () => {
    claude.script([{ run: 'printf bien > state' }], handOff('Ahora sí'), 'Revisado.');
    await button(page, 'Una ronda más').click();
    await expect(log).toContainText('Revisado.');
    await expect(log).toContainText('Comprobación superada');
    expect(claude.turns.at(-1).latest).toMatch(/QA.*passed\. Its output:\nestado bien/s);
  });

  await test.step('another command needs its own approval, and an untrusted folder has none', async () => {
    await expect(button(page, 'Detener')).toBeHidden();
    const checkNow = async () => (await relevo.api().projects.get({ projectId })).check;
    folder.write({ '.relevo/project.json': JSON.stringify({ version: 1, team: 'quick', check: 'true' }) });
    await expect.poll(checkNow).toEqual({ command: 'true', approved: false });
    await relevo.api().projects.update({ projectId, trusted: false });
    expect(await checkNow()).toBeUndefined();
  });
});

test('unattended, the flow passes its gates and still stops for a permission', async ({ relevo, codex, sandbox }) => {
  const folder = testFolder(sandbox);
  const page = await relevo.openProject({ agent: 'codex' });
  const write = (path) => [{ write: folder.path(path), content: '# Texto\n' }];
  codex.script(write('docs/sprints/01/stories.md'), handOff('Historias'), 'Listo.');
  codex.script(write('docs/sprints/01/design.md'), handOff('Diseño'), 'Listo.', write('app.ts'));
  await page.getByRole('checkbox', { name: 'Sin supervisión' }).click();
  await expect(page.getByRole('checkbox', { name: 'Sin supervisión' })).toBeChecked();
  await send(page, 'Un buscador');
  await expect(page.getByRole('group', { name: '¿Permites estos cambios?' })).toContainText('app.ts');
  await expect(page.getByRole('log', { name: 'Conversación' })).toContainText('Tech Lead ha pasado sin tu aprobación');
  expect(codex.turns.at(-1).latest).toMatch(/Diseño.*Full Stack Developer, the work is yours/s);
  expect(folder.read('app.ts')).toBeUndefined();
});

test('chats that run at once, in the window and in the command line, never take the same sprint folder', async ({
  relevo,
  sandbox,
}) => {
  const local = await setUpLocalProvider(sandbox);
  const folder = testFolder(sandbox);
  const { projectId, chatId } = await relevo.addProject({ agent: 'local' });
  const api = relevo.api();
  const second = await api.chats.create({ projectId, reuse: false });
  // No folder exists until all three have been told theirs.
  const allAsked = Promise.withResolvers();
  const writeStories = async ({ text }) => {
    if (local.turns.length === 3) allAsked.resolve();
    await allAsked.promise;
    const [path] = /docs\/sprints\/\d+\/stories.md/.exec(text);
    return [{ write: folder.path(path), content: /Idea \w/.exec(text)[0] }];
  };
  local.script(writeStories, writeStories, writeStories);
  await Promise.all([
    api.composer.send({ chatId, text: 'Idea A' }),
    api.composer.send({ ...second, text: 'Idea B' }),
    relevo.cli(['run', 'Idea C']),
  ]);
  const stories = () => ['01', '02', '03'].map((number) => folder.read(`docs/sprints/${number}/stories.md`)?.trim());
  await expect.poll(() => new Set(stories())).toEqual(new Set(['Idea A', 'Idea B', 'Idea C']));

  for (const each of [chatId, second.chatId]) {
    const changed = async () =>
      (await api.review.changes({ chatId: each, scope: { kind: 'sprint', sprint: 1 } })).files;
    await expect.poll(changed).toHaveLength(1);
  }
  await local.close();
});
