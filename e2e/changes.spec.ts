import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { numberedLines, testFolder, testRepository } from '#app/git/test-folder.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, choose, runAction, select, send } from './support/ui.ts';

const panel = (page) => page.getByRole('tabpanel', { name: 'Cambios' });
const showChanges = (page) => page.getByRole('tab', { name: 'Cambios' }).click();
const file = (scope, name) => scope.getByRole('group', { name: 'Archivos cambiados' }).getByRole('button', { name });
const log = (page) => page.getByRole('log', { name: 'Conversación' });

/** Sends a message whose turn makes these moves, and waits for its end. */
async function turn(page, server, text, ...moves) {
  server.script(...moves.map((move) => [move]), `Hecho: ${text}`);
  await send(page, text);
  await expect(log(page)).toContainText(`Hecho: ${text}`);
  await expect(button(page, 'Detener')).toBeHidden();
}

async function openQuickChat(relevo, options) {
  const { chatId } = await relevo.addProject({ team: 'quick', ...options });
  await relevo.api().chats.update({ chatId, mode: 'all' });
  const page = await relevo.open();
  await showChanges(page);
  return page;
}

test('a turn is reviewed, commented on, undone and committed', async ({ relevo, claude, sandbox }) => {
  const folder = testRepository(sandbox, {
    'src/app.ts': numberedLines(40),
    'old.ts': numberedLines(9),
    'mine.txt': '',
  });
  const opened = join(sandbox.root, 'opened');
  chmodSync(sandbox.write(join(sandbox.bin, 'code'), `#!/bin/sh\nprintf %s "$1" > ${opened}\n`), 0o755);
  let page = await openQuickChat(relevo);
  const view = () => page.getByRole('dialog');

  await test.step('the panel fills when the turn ends', async () => {
    await expect(panel(page)).toContainText('No hay cambios que revisar');
    const edit = `sed -i '20s/.*/const total = "<b>";/' src/app.ts`;
    const run = `${edit}; mv old.ts new.ts; printf 'a\\0b' > logo.png; seq 60000 > huge.txt`;
    await turn(page, claude, 'Calcula el total', { run });
    await expect(panel(page)).toContainText('4 archivos');
    await expectAccessible(page);
  });

  await test.step('a diff is highlighted, unified or split, and other files say what they are', async () => {
    await file(panel(page), 'huge.txt').click();
    await expect(view()).toContainText('Demasiado grande para mostrarlo');
    await page.keyboard.press('ArrowDown');
    await expect(view()).toContainText('Archivo binario');
    await page.keyboard.press('ArrowDown');
    await expect(view()).toContainText('Antes se llamaba old.ts');
    await button(view(), 'Archivo siguiente').click();
    const [removed, added] = [view().getByRole('deletion'), view().getByRole('insertion')];
    await expect(added).toHaveText('const total = "<b>";');
    await expect(added.locator('.token-keyword').first()).toHaveText('const');
    const gap = async () => (await added.boundingBox()).y - (await removed.boundingBox()).y;
    expect(await gap()).toBeGreaterThan(0);
    await button(view(), 'Dividida').click();
    await expect.poll(gap).toBe(0);
    await button(view(), 'Abrir en el editor').click();
    await expect.poll(() => existsSync(opened) && readFileSync(opened, 'utf8')).toBe(folder.path('src/app.ts'));
  });

  await test.step('comments outlive the view and the app, and go to the role as one message', async () => {
    await button(view(), 'Comentar la línea eliminada 20').click();
    await page.keyboard.type('Esto hacía falta');
    await page.keyboard.press('Escape');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.keyboard.type('Debe ser un número');
    await expectAccessible(page);
    await button(view(), 'Cerrar').click();
    await expect(panel(page)).toContainText('2 comentarios sin enviar');

    page = await relevo.restart();
    await showChanges(page);
    await expect(select(page, 'Enviar a')).toHaveText('Full Stack Developer');
    const before = claude.turns.length;
    claude.script([{ handoff: { summary: 'Añade el total' } }], 'Revisando.');
    await button(panel(page), 'Pedir cambios').click();
    await expect(log(page)).toContainText('Revisando.');
    const { latest } = claude.turns[before];
    expect(latest).toContain('src/app.ts:20 (línea eliminada)\n> const line20 = 20;\nEsto hacía falta');
    expect(latest).toContain('src/app.ts:20\n> const total = "<b>";\nDebe ser un número');
    await expect(panel(page)).not.toContainText('sin enviar');
  });

  await test.step('the packet lists the changed files, and a write outside the role’s limits is flagged', async () => {
    expect(claude.turns.at(-1).latest).toContain('sprint\n- huge.txt\n- logo.png\n- new.ts\n- src/app.ts');
    await expect(button(page, 'Detener')).toBeHidden();
    await turn(page, claude, 'Prueba', { run: 'echo x > by-qa.ts' });
    await choose(page, 'Cambios que se muestran', 'Todo lo de QA');
    await expect(file(panel(page), /./)).toHaveAccessibleName(/by-qa.ts Fuera de lo que el rol puede escribir/);
  });

  await test.step('undo shows a conflict instead of losing an edit, and keeps edits elsewhere in the file', async () => {
    const written = folder.read('src/app.ts');
    folder.write({ 'src/app.ts': written.replace('"<b>"', '0'), 'mine.txt': 'mío\n' });
    await choose(page, 'Cambios que se muestran', 'Turno 1');
    await button(panel(page), 'Deshacer turno').click();
    await expect(panel(page).getByRole('alert').getByRole('listitem')).toHaveText('src/app.ts');
    expect(folder.read('old.ts')).toBeUndefined();
    await expectAccessible(page);

    folder.write({ 'src/app.ts': `${written}// mío\n` });
    await button(panel(page), 'Deshacer turno').click();
    await expect(log(page).getByRole('button', { name: '4 archivos cambiados' })).toContainText('Deshecho');
    expect(folder.read('src/app.ts')).toBe(`${numberedLines(40)}// mío\n`);
    expect(['old.ts', 'new.ts', 'logo.png'].map(folder.read)).toEqual([numberedLines(9), undefined, undefined]);
  });

  await test.step('the agent is told once, and the undo can be undone, though not during a turn', async () => {
    const end = Promise.withResolvers();
    claude.script(() => end.promise);
    const before = claude.turns.length;
    await send(page, 'Sigue');
    await expect
      .poll(() => claude.turns[before]?.latest)
      .toMatch(/undid a turn of Full Stack Developer.*- src\/app.ts/s);
    await expect(button(panel(page), 'Rehacer turno')).toBeDisabled();
    const { chatId } = relevo.project;
    const [{ turnId }] = (await relevo.api().review.get({ chatId })).turns;
    await expect(relevo.api().review.setUndone({ chatId, turnId, undone: false })).rejects.toThrow('is working');
    end.resolve('Visto.');

    await button(panel(page), 'Rehacer turno').click();
    await expect(button(panel(page), 'Deshacer turno')).toBeVisible();
    expect(folder.read('src/app.ts')).toMatch(/"<b>".*mío/s);
    await turn(page, claude, 'Otra vez');
    expect(claude.turns.at(-1).latest).toMatch(/^(?!.*undid a turn).*put back a turn/s);
  });

  await test.step('a commit takes the chosen files and the edited draft, which cost no request', async () => {
    const requests = claude.requests.length;
    await button(panel(page), 'Hacer commit…').click();
    const message = view().getByRole('textbox', { name: 'Mensaje del commit' });
    await expect(message).toHaveValue('Calcula el total\n\nAñade el total');
    await expect(view().getByRole('checkbox', { name: 'mine.txt' })).not.toBeChecked();
    await view().getByRole('checkbox', { name: 'huge.txt' }).uncheck();
    await view().getByRole('checkbox', { name: 'src/app.ts, No solo de este chat', checked: false }).check();
    await message.fill('Añade el total');
    await expectAccessible(page);
    await button(view(), 'Confirmar 4 archivos').click();
    await expect(page.getByText(/^Commit \w{7} creado/)).toBeVisible();
    const committed = folder.git('show', '--format=%s', '--name-only', '--no-renames').split(/\n+/);
    expect(committed).toEqual(['Añade el total', 'by-qa.ts', 'logo.png', 'new.ts', 'old.ts', 'src/app.ts']);
    expect(claude.requests).toHaveLength(requests);
    await choose(page, 'Cambios que se muestran', 'Sin confirmar');
    await expect(file(panel(page), 'mine.txt')).toBeVisible();
  });
});

test('without Git the chat works, and a turn killed mid-command can still be undone', async ({ relevo, sandbox }) => {
  const local = await setUpLocalProvider(sandbox);
  const folder = testFolder(sandbox);
  const noGit = join(sandbox.bin, 'git');
  symlinkSync('/bin/false', noGit);
  let page = await openQuickChat(relevo, { agent: 'local', git: false });
  await turn(page, local, 'Empieza', { write: folder.path('a.txt'), content: 'uno\n' });
  await expect(panel(page)).toContainText('instala Git 2.32');
  await expectAccessible(page);
  rmSync(noGit);
  await button(panel(page), 'Buscar de nuevo').click();
  await button(panel(page), 'Ejecutar git init').click();
  await expect(panel(page)).toContainText('No hay cambios que revisar');

  local.script([{ run: 'for n in $(seq 500); do echo $n > file-$n.txt; done; echo dos > a.txt; sleep 60' }]);
  await send(page, 'Sigue');
  await expect.poll(() => folder.read('a.txt')).toBe('dos\n');
  await relevo.kill();
  page = await relevo.restart();
  await log(page).getByRole('button', { name: '501 archivos cambiados' }).click();
  await expect(file(panel(page), 'a.txt')).toBeVisible();
  expect(await file(panel(page), /./).count()).toBeLessThan(60);
  await button(panel(page), 'Deshacer turno').click();
  await expect(button(panel(page), 'Rehacer turno')).toBeVisible();
  expect(['a.txt', 'file-500.txt'].map(folder.read)).toEqual(['uno\n', undefined]);
  await local.close();
});

test('a worktree merges back, names what is in the way, and is never removed with work in it', async ({
  relevo,
  codex,
  sandbox,
}) => {
  const project = testRepository(sandbox, { 'a.txt': 'base\n' });
  const page = await openQuickChat(relevo, { agent: 'codex' });
  const api = relevo.api();
  await runAction(page, 'Nuevo chat en su propio worktree');
  const card = page.getByRole('group', { name: 'Worktree' });
  await expect(card).toContainText('Todo su trabajo está en main');
  const chatId = (await api.projects.get(relevo.project)).chats[0].id;
  await api.chats.update({ chatId, mode: 'all' });
  const worktree = testFolder(sandbox, project.git('worktree', 'list').split('\n')[1].split(' ')[0]);
  const dialog = page.getByRole('dialog');

  await turn(page, codex, 'Cambia el saludo', { edit: worktree.path('a.txt'), from: 'base', to: 'del chat' });
  await expect(card).toContainText('Cambios sin confirmar');
  expect(project.read('a.txt')).toBe('base\n');
  await expect(api.review.removeWorktree({ chatId })).rejects.toThrow('holds work');

  project.write({ 'a.txt': 'mío\n' });
  await button(card, 'Fusionar…').click();
  await button(dialog, 'Fusionar en main').click();
  await expect(dialog.getByRole('alert')).toContainText(/Tienes cambios sin confirmar.*a.txt/);
  project.commitAll();
  await button(dialog, 'Fusionar en main').click();
  await expect(dialog.getByRole('alert')).toContainText(/en conflicto con main.*a.txt/);
  await expectAccessible(page);
  expect([project.read('a.txt'), project.git('status', '--short')]).toEqual(['mío\n', '']);
  await expect(api.chats.remove({ chatId })).rejects.toThrow('holds work');

  codex.script([{ run: 'git merge main; echo ambos > a.txt; git commit -am Resuelto' }], 'Resuelto.');
  await button(dialog, 'Pedir a Full Stack Developer que los resuelva').click();
  await expect(log(page)).toContainText('Resuelto.');
  expect(codex.turns.at(-2).latest).toMatch(/Fusiona la rama main.*a.txt/);
  await button(card, 'Fusionar…').click();
  await button(dialog, 'Fusionar en main').click();
  await expect(card).toContainText('Todo su trabajo está en main');
  expect(project.read('a.txt')).toBe('ambos\n');
  expect(project.git('log', '--format=%s')).toContain('Cambia el saludo');

  await button(card, 'Eliminar worktree…').click();
  await button(dialog, 'Eliminar worktree').click();
  await expect(card).toBeHidden();
  expect([worktree.read('a.txt'), project.git('branch', '--format=%(refname:short)')]).toEqual([undefined, 'main']);
  await turn(page, codex, 'Sigue aquí', { run: 'echo aquí > b.txt' });
  expect(project.read('b.txt')).toBe('aquí\n');
  await expect(file(panel(page), 'b.txt')).toBeVisible();
});

test('a file with the user’s own work is committed only if chosen, and skipped hooks are named', async ({
  relevo,
  claude,
  sandbox,
}) => {
  const folder = testRepository(sandbox, { 'README.md': numberedLines(20), '.gitignore': '.relevo\n' });
  chmodSync(sandbox.write(folder.path('.git/hooks/pre-commit'), '#!/bin/sh\nexit 1\n'), 0o755);
  folder.git('config', 'commit.gpgSign', 'true');
  folder.write({ 'README.md': `${numberedLines(20)}mío\n` });
  const page = await openQuickChat(relevo, { trusted: false });
  const dialog = page.getByRole('dialog');
  await turn(page, claude, 'Cambia el título', { run: `sed -i '1s/.*/Título/' README.md` });
  await button(panel(page), 'Hacer commit…').click();
  await expect(dialog).toContainText(/no se ejecutarán: pre-commit.*sin firmar.*Ajustes del proyecto/);
  await expect(dialog).toContainText('Un archivo tiene también cambios que no son de este chat');
  await expect(button(dialog, 'Confirmar 0 archivos')).toBeDisabled();
  await expectAccessible(page);
  await dialog.getByRole('checkbox', { name: 'README.md, No solo de este chat' }).check();
  await button(dialog, 'Confirmar 1 archivo').click();
  await expect(page.getByText(/^Commit \w{7} creado/)).toBeVisible();
  expect(folder.git('show', '--format=%s', '--numstat')).toBe('Cambia el título\n\n2\t1\tREADME.md');
});

test('a partial undo says what stays, and a comment left open in one hunk does not colour the next', async ({
  relevo,
  claude,
  sandbox,
}) => {
  const code = `const a = 1;\n\n/**\n${' * Text\n'.repeat(12)} */\n${numberedLines(9)}`;
  const folder = testRepository(sandbox, { 'a.ts': code, '.gitignore': '.env\n' });
  const page = await openQuickChat(relevo);
  const run = `sed -i '1s/1/2/; $s/= 9/= 0/' a.ts; echo b > b.txt`;
  await turn(page, claude, 'Cambia', { run }, { write: folder.path('.env'), content: 'KEY=\n' });
  await file(panel(page), 'a.ts').click();
  await expect(page.getByRole('insertion').last()).toHaveText('const line9 = 0;');
  await expect(page.getByRole('insertion').last().locator('.token-keyword').first()).toHaveText('const');
  await button(page.getByRole('dialog'), 'Cerrar').click();

  folder.write({ 'b.txt': 'mío\n' });
  await choose(page, 'Cambios que se muestran', 'Turno 1');
  await button(panel(page), 'Deshacer turno').click();
  await button(panel(page), 'Deshacer solo el otro archivo').click();
  await expect(panel(page)).toContainText(/Deshecho en parte.*no se puede recuperar:.env/);
  await expect(file(panel(page), 'Sin deshacer')).toHaveAccessibleName(/b.txt/);
  await expect(log(page).getByRole('button', { name: '2 archivos cambiados' })).toContainText('Deshecho en parte');
});

test('a worktree says what it lacks and what goes with its chat, and can be discarded', async ({
  relevo,
  claude,
  sandbox,
}) => {
  const project = testRepository(sandbox, { 'a.txt': 'base\n', '.gitignore': '.env\nnode_modules\n' });
  project.write({ '.env': 'KEY=1\n', 'node_modules/x/index.js': '' });
  chmodSync(sandbox.write(project.path('.git/hooks/post-merge'), '#!/bin/sh\n'), 0o755);
  const page = await openQuickChat(relevo, { trusted: false });
  const [card, dialog] = [page.getByRole('group', { name: 'Worktree' }), page.getByRole('dialog')];
  await runAction(page, 'Nuevo chat en su propio worktree');
  await expect(log(page)).toContainText('no tiene los archivos que Git ignora en el proyecto (.env, node_modules)');
  const chatId = (await relevo.api().projects.get(relevo.project)).chats[0].id;
  await relevo.api().chats.update({ chatId, mode: 'all' });
  await turn(page, claude, 'Cambia', { run: 'echo b > a.txt' });
  expect(claude.turns[0].text).toContain('began without the files that Git ignores');

  const warning = /se borran el worktree y la rama relevo\/\w+, junto con los archivos que Git ignore allí/;
  await page.getByRole('navigation').getByText('Cambia', { exact: true }).hover();
  await button(page, 'Opciones de Cambia').click();
  await page.getByRole('menuitem', { name: 'Eliminar…' }).click();
  await expect(dialog).toContainText(warning);
  await button(dialog, 'Cancelar').click();
  await runAction(page, 'Ajustes del proyecto');
  await button(dialog, 'Quitar el proyecto…').click();
  const removal = page.getByRole('dialog', { name: /^¿Quitar/ });
  await expect(removal).toContainText(warning);
  await button(removal, 'Cancelar').click();
  await expect(removal).toBeHidden();
  await button(dialog, 'Cancelar').click();

  await button(card, 'Fusionar…').click();
  await expect(dialog).toContainText('no se ejecutarán: post-merge');
  await button(dialog, 'Cancelar').click();
  await button(card, 'Descartar…').click();
  await expect(dialog).toContainText('se pierde para siempre: cambios sin confirmar');
  await button(dialog, 'Descartar worktree').click();
  await expect(card).toBeHidden();
  expect([project.read('a.txt'), project.git('branch')]).toEqual(['base\n', '* main']);
});
