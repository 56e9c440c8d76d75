import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, runAction, send, transcript } from './support/ui.ts';

test('whatever goes wrong around the chat says what happened, and has a way back', async ({ sandbox, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  const page = await relevo.openProject({ agent: 'local' });
  const dialog = page.getByRole('dialog');
  const role = join(sandbox.project, '.relevo/roles/product-owner.md');
  const ask = async (answer) => {
    local.script(answer);
    await send(page, '¿Y ahora?');
    await expect(transcript(page)).toContainText(answer);
    await expect(button(page, 'Detener')).toBeHidden();
    return local.turns.at(-1).text;
  };

  await test.step('a change to a role during a turn reaches the model only once it is confirmed', async () => {
    local.script(() => {
      sandbox.write(role, '---\nname: Product Owner\n---\nHabla en verso.\n');
      return 'Hecho.';
    });
    await send(page, 'Hola');
    await expect(button(page, 'Revisar…')).toBeVisible();
    expect(await ask('En prosa.')).not.toContain('Habla en verso.');
    await button(page, 'Revisar…').click();
    await button(page, 'Confirmar los cambios').click();
    await expect(button(page, 'Revisar…').or(dialog)).toHaveCount(0);
    expect(await ask('En verso.')).toContain('Habla en verso.');
  });

  await test.step('an edited role is copied, and its original restored', async () => {
    await runAction(page, 'Editar roles y equipos…');
    await button(dialog, 'Product Owner').click();
    await button(dialog, 'Duplicar').click();
    await button(dialog, 'Guardar').click();
    await expect(dialog.getByRole('region', { name: 'Product Owner (copia)' })).toContainText('Propio');
    expect(readFileSync(role.replace('.md', '-copia.md'), 'utf8')).toContain('Habla en verso.');
    await button(dialog, 'Product Owner').click();
    await button(dialog, 'Restaurar el original').click();
    await expectAccessible(page);
    await button(dialog.last(), 'Restaurar el original').click();
    await expect(page.getByLabel('Instrucciones')).toHaveValue(/You decide what is built and why\./);
    expect(existsSync(role)).toBe(false);
  });

  await test.step('so is a team, under the name that it shows', async () => {
    const team = join(sandbox.project, '.relevo/teams/quick.yaml');
    await button(dialog, 'Rápido').click();
    await page.getByLabel('Apruebas el paso 1').check();
    await button(dialog, 'Guardar').click();
    await expect(dialog.getByRole('region', { name: 'Rápido' })).toContainText('Editado');
    await button(dialog, 'Duplicar').click();
    await button(dialog, 'Guardar').click();
    await expect(dialog.getByRole('region', { name: 'Rápido (copia)' })).toContainText('Propio');
    await expectAccessible(page);
    expect(readFileSync(team.replace('quick', 'rapido-copia'), 'utf8')).toContain('gate: true');
    await button(dialog, 'Rápido').click();
    await button(dialog, 'Restaurar el original').click();
    await button(dialog.last(), 'Restaurar el original').click();
    await expect(page.getByLabel('Apruebas el paso 1')).not.toBeChecked();
    expect(existsSync(team)).toBe(false);
    await button(dialog, 'Cerrar').click();
    expect(await ask('Como antes.')).toContain('You decide what is built and why.');
  });

  await test.step('a failed job gives its cause, and can be tried again', async () => {
    local.respond = () => ({ refuse: 'outage' });
    await runAction(page, 'Generar documentación…');
    await button(page, 'Generar').click();
    const banner = page.getByRole('status').filter({ hasText: 'No se pudo terminar la documentación.' });
    await expect(banner).toContainText('The server had an error.');
    await expectAccessible(page);
    local.respond = () => '# Visión general';
    await button(banner, 'Intentar de nuevo…').click();
    await button(page, 'Generar').click();
    await button(page, 'Ver los documentos').click();
    await expect(page.getByRole('heading', { name: 'Visión general' })).toBeVisible();
    await button(page, 'Descartar').click();
  });

  await test.step('a profile names each route that cannot run here', async () => {
    const roles = { qa: { agent: 'local', model: 'gigante' }, developer: { agent: 'nube', model: 'x' } };
    await relevo.api().profiles.save({ profile: { name: 'Prestado', roles } });
    await runAction(page, 'Perfiles…');
    await dialog.getByRole('button', { name: /^Prestado/ }).click();
    await expect(dialog).toContainText('esta instalación no tiene local/gigante');
    await expect(dialog).toContainText('no hay ningún proveedor llamado «nube»');
    await expectAccessible(page);
    await button(dialog, 'Cerrar').click();
  });

  await test.step('a crash in the chat’s pane leaves the rest standing, and a reload loses nothing', async () => {
    await page.evaluate(() => {
      Date.prototype.toDateString = () => {
        throw new Error('Sin reloj');
      };
    });
    local.script('Sigo aquí.');
    await send(page, 'Una más');
    await expect(page.getByRole('alert')).toContainText('Sin reloj');
    await expect(page.getByRole('navigation')).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Recargar').click();
    await expect(transcript(page)).toContainText('Sigo aquí.');
  });
});
