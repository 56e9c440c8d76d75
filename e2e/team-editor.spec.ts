import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, choose, downloaded, importFile, runAction, select, send } from './support/ui.ts';

const DRAFT = '---\nname: Revisión de diseño\nfocus: review\nwrites: none\n---\n\nMira el contraste.';

test('a drafted role joins a new team, which takes over from a handover', async ({ sandbox, claude, relevo }) => {
  const page = await relevo.openProject();
  const file = join(sandbox.project, '.relevo/roles/revision-de-diseno.md');
  const instructions = page.getByLabel('Instrucciones');
  const save = async () => {
    await button(page, 'Guardar').click();
    await expect(page.getByText('Cambios sin guardar')).toHaveCount(0);
  };

  await test.step('a draft runs on the model chosen for it, can be stopped, and is saved only when asked', async () => {
    await runAction(page, 'Editar roles y equipos…');
    await button(page, 'Nuevo rol').click();
    await button(page, 'Redactar desde una descripción…').click();
    await page.getByLabel('¿Qué debe hacer?').fill('Revisa la accesibilidad');
    await choose(page, 'Modelo', 'Haiku');
    claude.script({ moves: [{ say: 'Empiezo y no acabo' }], cut: 'hang' }, DRAFT);
    await button(page, 'Redactar').click();
    await expect.poll(() => claude.turns).toHaveLength(1);
    await expectAccessible(page);
    await button(page, 'Detener').click();
    await button(page, 'Redactar').click();
    await expect(instructions).toHaveValue('Mira el contraste.');
    expect(claude.turns[1]).toMatchObject({ model: expect.stringContaining('haiku') });
    expect(claude.turns[1].text).toContain('Revisa la accesibilidad');
    await page.getByLabel('Skills').fill('contraste, teclado');
    await expectAccessible(page);
    await save();
  });

  await test.step('an edit by hand shows at once and loses nothing typed, and closing asks first', async () => {
    await instructions.fill('Mira el contraste y el foco.');
    sandbox.write(file, readFileSync(file, 'utf8').replace('writes: none', 'writes: documents'));
    await expect(select(page, 'Puede escribir')).toHaveText('Solo documentos');
    await expect(instructions).toHaveValue('Mira el contraste y el foco.');
    await page.keyboard.press('Escape');
    await button(page.getByRole('dialog', { name: '¿Descartar los cambios?' }), 'Cancelar').click();
    await save();
    expect(readFileSync(file, 'utf8')).toMatch(/writes: documents[^]*y el foco\./);
  });

  await test.step('an exported role imports as a copy, and an invalid file is named with its field', async () => {
    await importFile(page, 'otra.md', (await downloaded(page, 'Exportar')).replace('Revisión de diseño', 'Otra'));
    await expect(page.getByLabel('Nombre')).toHaveValue('Otra');
    await button(page, 'Eliminar').click();
    await button(page.getByRole('dialog', { name: '¿Eliminar «Otra»?' }), 'Eliminar').click();
    await expect(button(page, 'Otra')).toHaveCount(0);
    await importFile(page, 'rota.md', DRAFT.replace('none', 'todo'));
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/rota\.md[^]*writes/);
  });

  await test.step('a team’s steps are ordered, and rework goes only to an earlier one', async () => {
    await button(page, 'Nuevo equipo').click();
    await page.getByLabel('Nombre').fill('Pulido');
    await button(page, 'Añadir un paso').click();
    await button(page, 'Añadir un paso').click();
    await choose(page, 'Rol del paso 1', 'Full Stack Developer');
    await choose(page, 'Rol del paso 2', 'Revisión de diseño');
    await page.getByLabel('Documento del paso 2').fill('hallazgos');
    await page.getByLabel('Apruebas el paso 2').check();
    await choose(page, 'A quién devuelve el paso 2', 'Full Stack Developer');
    await button(page, 'Subir el paso 2').click();
    await expect(select(page, 'A quién devuelve el paso 1')).toHaveText('Nadie');
    await save();
    await expect(page.getByLabel('Documento del paso 1')).toHaveValue('hallazgos.md');
    await expectAccessible(page);
  });

  await test.step('the new team starts from the handover, with the instructions that were saved', async () => {
    await button(page, 'Usar este equipo…').click();
    await expect(page.getByRole('radio', { name: 'Pulido' })).toBeChecked();
    await page.getByLabel('Escribir un documento de entrega').check();
    await choose(page, 'Modelo', 'Opus');
    await expectAccessible(page);
    claude.script('# Entrega\n\nFalta el carrito.', 'Empiezo.');
    await button(page, 'Cambiar de equipo').click();
    await expect(page.getByText('La entrega está escrita')).toBeVisible();
    expect(claude.turns[2].model).toContain('opus');
    await send(page, 'Adelante');
    await expect(page.getByText('Empiezo.').first()).toBeVisible();
    expect(claude.turns[3].text).toContain('Mira el contraste y el foco.');
    expect(claude.turns[3].text).toMatch(/handover.*\.md/);
  });

  await test.step('a role whose skills are not installed says so in the editor', async () => {
    await runAction(page, 'Editar roles y equipos…');
    await button(page.getByRole('dialog'), 'Revisión de diseño').click();
    await expect(page.getByRole('dialog')).toContainText(
      'Las skills de «Revisión de diseño» no están instaladas para Claude Code.',
    );
    await expectAccessible(page);
  });

  await test.step('a drafted team is saved with the new roles that it needs', async () => {
    await button(page, 'Nuevo equipo').click();
    await button(page, 'Redactar desde una descripción…').click();
    await page.getByLabel('¿Qué debe hacer?').fill('Cazar errores');
    const roles = [{ id: 'cazador', name: 'Cazador', instructions: 'Reproduce el error.' }];
    claude.script(JSON.stringify({ name: 'Caza', steps: [{ role: 'cazador' }, { role: 'qa' }], roles }));
    await button(page, 'Redactar').click();
    await expect(select(page, 'Rol del paso 1')).toHaveText('Cazador');
    await expectAccessible(page);
    await save();
    expect(readFileSync(join(sandbox.project, '.relevo/roles/cazador.md'), 'utf8')).toContain('Reproduce el error.');
    expect(readFileSync(join(sandbox.project, '.relevo/teams/caza.yaml'), 'utf8')).toMatch(/cazador[^]*qa/);
  });
});
