import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, choose, send, transcript } from './support/ui.ts';

test('a local server is found, edited and used as the only agent, from the first run on', async ({
  sandbox,
  relevo,
}) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox, { register: false, shape: 'plain' }), (server) =>
    server.close(),
  );
  sandbox.env.RELEVO_LOCAL_PORTS = new URL(local.url).port;
  const absent = join(sandbox.root, 'absent');
  await relevo.api().app.setPreferences({ agentPaths: { claude: absent, codex: absent } });
  const page = await relevo.open();
  const status = page.getByRole('group', { name: 'Estado del modelo' });

  await test.step('no server is looked for until the button is pressed', async () => {
    await expect(page.getByText('Ninguno puede responder todavía.')).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Añadir un proveedor local…').click();
    expect(local.otherCalls).toEqual([]);
    await button(page, 'Buscar en este ordenador').click();
    await expect(page.getByRole('dialog')).toContainText('2 modelos');
    await expectAccessible(page);
    await button(page, 'Añadir…').click();
    await page.getByLabel('Nombre', { exact: true }).fill('caja');
    await button(page, 'Guardar').click();
    await expect(page.getByRole('listitem', { name: 'caja' })).toContainText('Listo');
    await expect(button(page, 'Añadir…')).toBeDisabled();
    await button(page.getByRole('dialog'), 'Cerrar').click();
  });

  await test.step('the wizard picks it, with «—» for levels and «?» for a window that nobody announces', async () => {
    await button(page, 'Crear un proyecto').click();
    await page.getByLabel('Nombre').fill('Recetario');
    await page.getByLabel('Carpeta').fill(sandbox.project);
    await button(page, 'Siguiente').click();
    await button(page, 'Siguiente').click();
    await expect(page.getByRole('radio', { name: 'caja' })).toBeChecked();
    await expectAccessible(page);
    await button(page, 'Siguiente').click();
    await expect(page.getByRole('row', { name: /^QA / }).getByRole('cell', { name: '—' })).toBeVisible();
    await button(page, 'Siguiente').click();
    await button(page, 'Crear proyecto').click();
    await expect(status).toHaveText('E:auto · Ctx:45k?');
    await send(page, 'Hola');
    await expect(transcript(page)).toContainText('Done.');
    expect(local.turns).toMatchObject([{ model: 'local-large', effort: undefined }]);
  });

  await test.step('an edit reaches the next turn, and a chosen limit is marked «~»', async () => {
    await button(page, 'Ajustes').click();
    await page.getByRole('tab', { name: 'Proveedores' }).click();
    await button(page, 'Editar caja').click();
    await page.getByLabel('Nombre', { exact: true }).fill('otra');
    await expect(page.getByText('Los roles y los chats que usan «caja» no podrán responder')).toBeVisible();
    await page.getByLabel('Nombre', { exact: true }).fill('caja');
    await page.getByLabel('Modelo por defecto').fill('local-small');
    await page.getByText('Capacidades y límites').click();
    await page.getByLabel('Límite de contexto').fill('32000');
    await choose(page, 'Visión', 'Sí');
    await expectAccessible(page);
    await button(page, 'Guardar').click();
    await button(page.getByRole('dialog', { name: 'Ajustes' }), 'Cerrar').click();
    await expect(status).toHaveText('E:auto · Ctx:32k~ · visión');
    local.script('Mira [la receta](docs/mi%20receta.md:3) y [otra](no-existe.md).');
    await send(page, '¿Dónde está?');
    await expect(transcript(page)).toContainText('la receta');
    expect(local.turns.at(-1).model).toBe('local-small');
  });

  await test.step('a file link and «Abrir en el editor» start the user’s editor on that file', async () => {
    const log = join(sandbox.root, 'opened');
    const opened = () => existsSync(log) && readFileSync(log, 'utf8');
    const editor = sandbox.write(join(sandbox.bin, 'my-editor'), `#!/bin/sh\nprintf %s "$1" > ${log}\n`);
    chmodSync(editor, 0o755);
    await relevo.api().app.setPreferences({ editor: 'my-editor' });
    const recipe = sandbox.write(join(sandbox.project, 'docs/mi receta.md'), '# Receta\n');
    await button(transcript(page), 'la receta').click();
    await expect.poll(opened).toBe(recipe);
    await button(transcript(page), 'otra').click();
    await expect(page.getByRole('alert')).toContainText('no-existe.md');
    await expectAccessible(page);
    await button(page.getByRole('alert'), 'Cerrar').click();

    const stories = sandbox.write(join(sandbox.project, 'docs/sprints/01/stories.md'), '# Historias\n');
    await page.getByRole('tab', { name: 'Documentos' }).click();
    await page.getByRole('tabpanel').getByRole('button', { name: 'stories.md' }).click();
    await button(page, 'Abrir en el editor').click();
    await expect.poll(opened).toBe(stories);
  });
});
