import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '#shared/limits.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

test('the composer keeps, completes, attaches, queues and stops', async ({ relevo, claude, sandbox }) => {
  sandbox.write(join(sandbox.project, 'src/recetas.ts'), '');
  sandbox.write(
    join(sandbox.home, '.claude/skills/cocinar/SKILL.md'),
    '---\nname: cocinar\ndescription: Cocina\n---\nCocina.\n',
  );
  const page = await relevo.openProject();
  const field = page.getByRole('textbox', { name: 'Mensaje' });
  const log = page.getByRole('log');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const send = async (text) => {
    await field.fill(text);
    await field.press('Enter');
  };

  await test.step('Shift+Enter breaks the line, Enter during composition does not send, and a reload keeps the draft', async () => {
    await expect(field).toBeFocused();
    await page.keyboard.type('Uno');
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('dos');
    await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await field.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    await page.reload();
    await expect(field).toHaveValue('Uno\ndos');
    expect(claude.turns).toEqual([]);
  });

  await test.step('/ completes skills, commands and their arguments', async () => {
    await field.fill('/coci');
    await expect(page.getByRole('option', { name: '/cocinar' })).toBeVisible();
    await expectAccessible(page);
    await field.fill('/model');
    await page.keyboard.press('Tab');
    await page.keyboard.type('hai');
    await page.keyboard.press('Enter');
    await expect(field).toHaveValue('/model haiku');
    await page.keyboard.press('Enter');
    await expect(log).toContainText('/model haiku');
  });

  await test.step('@ completes a path, and pasted, dropped and picked files reach the model', async () => {
    await page.keyboard.type('Mira @rece');
    await expect(page.getByRole('option', { name: 'recetas.ts' })).toBeVisible();
    await page.keyboard.press('Tab');
    await expect(field).toHaveValue('Mira @src/recetas.ts ');

    await field.evaluate(
      (element, [pixel, limit]) => {
        const carrying = (file) => {
          const transfer = new DataTransfer();
          transfer.items.add(file);
          return transfer;
        };
        const image = new File([Uint8Array.from(atob(pixel), (byte) => byte.charCodeAt(0))], 'foto.png', {
          type: 'image/png',
        });
        element.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, clipboardData: carrying(image) }));
        const huge = new File([new Uint8Array(limit + 1)], 'enorme.bin');
        element.dispatchEvent(new DragEvent('drop', { bubbles: true, dataTransfer: carrying(huge) }));
      },
      [PIXEL, LIMITS.attachmentBytes],
    );
    await expect(page.getByRole('alert')).toContainText('«enorme.bin» no se adjuntó: ocupa más de 20 MB.');
    const chooser = page.waitForEvent('filechooser');
    await button('Adjuntar archivos').click();
    await (await chooser).setFiles(sandbox.write(join(sandbox.home, 'notas.txt'), 'Sin gluten'));
    await expect(button('Quitar notas.txt')).toBeVisible();
    await page.reload();
    await expect(button('Quitar notas.txt')).toBeVisible();
    await expectAccessible(page);

    claude.script({ moves: [{ say: 'Visto.' }], usage: { input: 20_000, output: 5 } });
    await field.press('Enter');
    await expect(log).toContainText('Visto.');
    expect(claude.turns[0]).toMatchObject({ imageCount: 1, model: expect.stringContaining('haiku') });
    expect(claude.turns[0].latest).toContain('@src/recetas.ts');
    expect(claude.turns[0].latest).toContain('notas.txt');
    await expect(page.getByText(/^Contexto: 20\.00\d de /)).toBeVisible();
    await expect(page.getByText('Chat: 20.005 tokens')).toBeVisible();
  });

  await test.step('messages typed during a turn wait, and can be edited or withdrawn', async () => {
    const reply = Promise.withResolvers();
    claude.script(() => reply.promise, 'Recibido.');
    await send('Piensa');
    await expect.poll(() => claude.turns.length).toBe(2);
    await send('Esto sobra');
    await send('Con errata');
    const queued = page.getByRole('list', { name: 'En cola' }).getByRole('listitem');
    await expect(queued).toHaveText(['Esto sobra', 'Con errata']);
    await button('Retirar').first().click();
    await expect(queued).toHaveCount(1);
    await queued.getByRole('button', { name: 'Editar' }).click();
    await queued.getByRole('textbox').fill('Ya corregido');
    await page.keyboard.press('Enter');
    await expect(button('Guardar')).toBeHidden();
    reply.resolve('Pensado.');
    await expect(log).toContainText('Recibido.');
    expect(claude.turns[2].latest).toContain('Ya corregido');
    expect(claude.turns[2].text).not.toMatch(/Esto sobra|Con errata/);
    await expect(field).toHaveValue('');
  });

  await test.step('Escape or «Detener» stops the turn and keeps what it had said', async () => {
    claude.script({ moves: [{ say: 'Empezando y más' }], cut: 'hang' });
    await send('Sigue');
    await expect(log).toContainText('Empezando');
    await page.keyboard.press('Escape');
    await expect(button('Detener')).toBeHidden();
    await expect(log).toContainText('Empezando');

    claude.script({ moves: [{ say: 'Retomando y más' }], cut: 'hang' });
    await send('Sigue');
    await expect(log).toContainText('Retomando');
    await button('Detener').click();
    await expect(button('Detener')).toBeHidden();
  });

  await test.step('«Aceptar ediciones» lets a role that may write edit without asking', async () => {
    for (const [name, option] of [
      ['Permisos', 'Aceptar ediciones'],
      ['Hablar con', 'Full Stack Developer'],
    ]) {
      await page.getByRole('combobox', { name }).click();
      await page.getByRole('option', { name: option }).click();
      await expect(page.getByRole('combobox', { name })).toHaveText(option);
    }
    const file = join(sandbox.project, 'nuevo.ts');
    claude.script([{ write: file, content: 'export {};\n' }], 'Creado.');
    await send('Crea el archivo');
    await expect(log).toContainText('Creado.');
    expect(existsSync(file)).toBe(true);
    await expect(button('Detener')).toBeHidden();
  });

  await test.step('a message that cannot be sent stays in the composer', async () => {
    await send('x '.repeat(LIMITS.messageCharacters / 2) + 'y');
    await expect(page.getByRole('alert')).toContainText('500.000 caracteres como máximo');
    expect(await field.inputValue()).toHaveLength(LIMITS.messageCharacters + 1);

    renameSync(sandbox.project, join(sandbox.root, 'moved'));
    await send('No se pierde');
    await expect(page.getByRole('alert').last()).toContainText(sandbox.project);
    await expect(field).toHaveValue('No se pierde');
  });
});
