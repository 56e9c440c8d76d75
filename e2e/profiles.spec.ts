import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, choose, downloaded, importFile, runAction, select, send } from './support/ui.ts';

async function nameIt(page, action, name) {
  await button(page, action).click();
  await page.getByLabel('Nombre').fill(name);
  await button(page, 'Guardar').click();
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

test('a profile is edited, applied as a snapshot, pinned and imported', async ({ claude, relevo }) => {
  const page = await relevo.openProject({ rows: { 'product-owner': { choices: { claude: { model: 'haiku' } } } } });
  const close = () => button(page.getByRole('dialog'), 'Cerrar').last().click();

  await test.step('a saved table can be edited, and its routes read as provider/model', async () => {
    await runAction(page, 'Perfiles…');
    await expect(page.getByRole('list', { name: 'Para empezar' })).toContainText('Económico');
    await expectAccessible(page);
    await nameIt(page, 'Guardar la tabla actual…', 'Día a día');
    await expect(page.getByRole('row', { name: 'Product Owner' })).toContainText('anthropic/haiku');
    await choose(page, 'Modelo de Product Owner', 'Opus');
    await expect(page.getByRole('row', { name: 'Product Owner' })).toContainText('anthropic/opus');
    await choose(page, 'Razonamiento de Product Owner', 'high');
    await expect(select(page, 'Razonamiento de Product Owner')).toHaveText('high');
  });

  await test.step('applying lists the rows that would override it, and a later edit leaves the chat alone', async () => {
    await button(page, 'Aplicar a este chat').click();
    const question = page.getByRole('dialog', { name: 'Algunas filas mandan' });
    await expect(question.getByRole('listitem')).toHaveText(['Product Owner']);
    await expectAccessible(page);
    await button(page, 'Borrar las filas y aplicar').click();
    await expect(button(page, 'Aplicar de nuevo')).toBeVisible();
    await choose(page, 'Modelo de Product Owner', 'Sonnet');
    await expect(page.getByRole('row', { name: 'Product Owner' })).toContainText('anthropic/sonnet');
    await expectAccessible(page);
    await close();

    await runAction(page, 'Modelos por rol…');
    await expect(select(page, 'Modelo de Product Owner')).toHaveText('Opus · Perfil: Día a día');
    await expectAccessible(page);
    await close();
    await send(page, 'Hola');
    await expect(page.getByText('Done.').first()).toBeVisible();
    expect(claude.turns).toMatchObject([{ model: expect.stringContaining('opus'), effort: 'high' }]);
  });

  await test.step('the top bar switches profile in two clicks, and says where the one in force comes from', async () => {
    await button(page, 'Perfil: Día a día (Este chat)').click();
    await expect(page.getByRole('menu')).toBeVisible();
    await page.getByRole('menuitem', { name: 'Económico' }).click();
    await button(page, 'Perfil: Económico (Este chat)').click();
    await page.getByRole('menuitem', { name: 'Gestionar perfiles…' }).click();
    await button(page, 'Activar globalmente').click();
    await button(page, 'Quitar').click();
    await expect(button(page, 'Económico Global')).toBeVisible();
    await button(page, 'Día a día').click();
    await button(page, 'Fijar en el repositorio').click();
    await expect(button(page, 'Día a día Fijado')).toBeVisible();
  });

  await test.step('an import names what it skipped, and a profile is renamed, copied and deleted', async () => {
    const model_profiles = { 'gentle-ai-worker': { model: 'anthropic/opus' }, 'gentle-ai-verify': { model: 'opus' } };
    await importFile(page, 'subagents.json', JSON.stringify({ model_profiles }));
    await expect(page.getByRole('row', { name: 'Worker' })).toContainText('anthropic/opus');
    await expect(page.getByRole('listitem').filter({ hasText: 'gentle-ai-verify' })).toBeVisible();
    await expectAccessible(page);
    await nameIt(page, 'Renombrar', 'Prestado');
    await nameIt(page, 'Duplicar', 'Copia');
    expect(JSON.parse(await downloaded(page, 'Exportar'))).toMatchObject({ name: 'Copia', roles: { worker: {} } });
    await button(page, 'Eliminar').click();
    await button(page.getByRole('dialog', { name: '¿Eliminar «Copia»?' }), 'Eliminar').click();
    const yours = page.getByRole('list', { name: 'Tuyos' }).getByRole('listitem');
    await expect(yours).toHaveText([/^Día a día/, 'Prestado']);
  });
});
