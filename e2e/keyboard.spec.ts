import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { roleOf, sprintScript } from './demo/sprint-script.ts';
import { SOURCE, story } from './demo/story.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, composer, select } from './support/ui.ts';

const { request, owner } = story.es;

test('the main job is done by keyboard alone, in the dark theme, and each request is read aloud', async ({
  sandbox,
  claude,
  codex,
  relevo,
}) => {
  claude.respond = codex.respond = sprintScript(sandbox.project, 'es');
  const page = await relevo.open();
  await page.emulateMedia({ colorScheme: 'dark' });
  const { keyboard } = page;
  const spoken = () => page.getByRole('main').locator('[aria-live=polite]:has([data-text])').ariaSnapshot();

  /** Fails if it takes more presses than a user would bear. */
  async function reach(target, key = 'Tab') {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < 12 && !(await target.evaluate((each) => each.matches(':focus'))); presses++) {
      await keyboard.press(key);
    }
    await expect(target).toBeFocused();
  }
  async function activate(target, key) {
    await reach(target, key);
    await keyboard.press('Enter');
  }
  async function pick(label, option) {
    await activate(select(page, label));
    await expect(page.getByRole('option', { selected: true })).toBeFocused();
    await activate(page.getByRole('option', { name: option }), 'ArrowDown');
    await expect(select(page, label)).toBeFocused();
  }
  /** A card is above the composer, which has the focus again once it is answered. */
  async function answer(heard, name) {
    await expect.poll(spoken).toContain(heard);
    await expect(composer(page)).toBeFocused();
    await activate(button(page, name), 'Shift+Tab');
  }

  await test.step('the wizard', async () => {
    await activate(button(page, 'Crear un proyecto'));
    await expect(page.getByLabel('Nombre')).toBeFocused();
    await keyboard.type('Caja');
    await reach(page.getByLabel('Carpeta'));
    await keyboard.insertText(sandbox.project);
    await expect(button(page, 'Siguiente')).toBeEnabled();
    for (const next of [
      page.getByRole('radio', { name: 'Sprint' }),
      page.getByRole('radio', { name: 'Claude Code' }),
      button(page, 'Siguiente'),
      button(page, 'Crear proyecto'),
      composer(page),
    ]) {
      await keyboard.press('Enter');
      await expect(next).toBeFocused();
    }
  });

  await test.step('the table', async () => {
    await keyboard.press('ControlOrMeta+k');
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
    await keyboard.type('modelos por');
    await keyboard.press('Enter');
    await pick('Modelo de Tech Lead', /^Opus/);
    await pick('Agente de Full Stack Developer', 'Codex');
    await expectAccessible(page);
    await keyboard.press('Escape');
    await expect(composer(page)).toBeFocused();
  });

  await test.step('the sprint', async () => {
    await keyboard.insertText(request);
    await keyboard.press('Enter');
    await expect.poll(spoken).toContain(owner.reply.replaceAll('**', ''));
    await answer('Product Owner espera tu aprobación', 'Aprobar');
    await answer('Tech Lead espera tu aprobación', 'Aprobar');
    await expect(button(page, 'Permitir')).toBeVisible();
    await expectAccessible(page);
    await answer('¿Permites estos cambios?', 'Permitir siempre en este chat');
    await answer('¿Permites ejecutar este comando? node --test', 'Permitir');
    await expect.poll(spoken).toContain('Sprint terminado');
    await expectAccessible(page);
  });

  expect(readFileSync(join(sandbox.project, 'split-bill.mjs'), 'utf8')).toBe(SOURCE);
  expect(claude.turns.find((turn) => roleOf(turn) === 'Tech Lead').model).toContain('opus');
  expect(new Set(codex.turns.map(roleOf))).toEqual(new Set(['Full Stack Developer']));
});
