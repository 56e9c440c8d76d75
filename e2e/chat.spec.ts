import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, composer, send, transcript } from './support/ui.ts';

const gapBelow = (log) => log.evaluate((element) => element.scrollHeight - element.scrollTop - element.clientHeight);

test('a turn shows its reply, questions and permissions, and ends at a gate', async ({ relevo, claude, sandbox }) => {
  const page = await relevo.openProject();
  const log = transcript(page);
  const idle = () => expect(button(page, 'Detener')).toBeHidden();

  await test.step('the empty chat shows the relay', async () => {
    await expect(page.getByRole('list', { name: 'El relevo' })).toContainText('Full Stack Developer');
    await expectAccessible(page);
  });

  await test.step('a reply is Markdown with highlighted code, and is announced once it is whole', async () => {
    const end = Promise.withResolvers();
    const say = 'Un **plan** <img src=x> [web](https://example.com)\n\n```ts\nconst a = 1;\n```\n\nFin.';
    claude.script({
      moves: [{ think: 'Sopesando' }, { say }],
      pace: (delta) => (delta === 4 ? end.promise : undefined),
    });
    await send(page, 'Hola');
    await expect(log.locator('strong')).toHaveText('plan');
    const spoken = page.getByRole('main').locator('[aria-live=polite]:has([data-text])');
    await expect(spoken).toHaveCount(0);
    end.resolve();
    await expect(log.getByRole('heading', { name: 'Product Owner Claude Code · Sonnet' })).toBeVisible();
    await expect(log.locator('pre .token-keyword').first()).toHaveText('const');
    await expect(log.getByRole('link', { name: 'web' })).toHaveAttribute('target', '_blank');
    await expect(log).toContainText('<img src=x>');
    await expect.poll(() => spoken.ariaSnapshot()).toContain('Fin.');

    await expect(log).not.toContainText('Sopesando');
    await button(log, 'Pensamiento').click();
    await expect(log).toContainText('Sopesando');

    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    for (const [name, copied] of [
      ['Copiar el código', 'const a = 1;'],
      ['Copiar la respuesta', say],
    ]) {
      await button(log, name).click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(copied);
    }
    await idle();
  });

  await test.step('answers reach the model', async () => {
    const options = (...labels) => labels.map((label) => ({ label, description: `Opción ${label}` }));
    const ask = [
      { header: 'Orden', text: '¿Qué orden?', options: options('Nombre', 'Fecha') },
      { header: 'Filtros', text: '¿Qué filtros?', options: options('Autor', 'Tiempo'), multiple: true },
    ];
    claude.script([{ ask }], 'Anotado.');
    await send(page, 'Pregúntame');
    await page.getByRole('radio', { name: 'Fecha' }).check();
    await page.getByRole('checkbox', { name: 'Autor' }).check();
    await page.getByRole('group', { name: '¿Qué filtros?' }).getByRole('textbox').fill('Alérgenos');
    await expectAccessible(page);
    await button(page, 'Responder').click();
    await expect(log).toContainText('Anotado.');
    expect(claude.turns.at(-1).latest).toMatch(/Fecha.*Autor.*Alérgenos/s);
    await idle();
  });

  await test.step('a gate offers its document, and the relay note holds the packet as it was sent', async () => {
    const stories = join(sandbox.project, 'docs/sprints/01/stories.md');
    claude.script(
      [{ write: stories, content: '# Historias del recetario\n' }],
      [{ handoff: { summary: 'Dos historias' } }],
    );
    await send(page, 'Escribe las historias');
    const gate = page.getByRole('group', { name: 'Product Owner espera tu aprobación' });
    await button(gate, 'Leer stories.md').click();
    await expect(page.getByRole('heading', { name: 'Historias del recetario' })).toBeVisible();
    await button(gate, 'Pedir cambios').click();
    await expect(composer(page)).toBeFocused();
    await expectAccessible(page);

    claude.script('Diseñando.');
    await button(gate, 'Aprobar').click();
    await expect(log).toContainText('Diseñando.');
    await log.getByTitle('Paquete del relevo').last().click();
    const packet = await page.getByRole('group', { name: 'Paquete del relevo' }).locator('pre').textContent();
    expect(packet).toContain('Dos historias');
    expect(claude.turns.at(-1).latest).toContain(packet);
    await idle();
  });

  await test.step('«Ir a lo último» goes away when closing a note brings the end into view', async () => {
    await log.evaluate((element) => element.scrollBy(0, -100));
    await expect(button(page, 'Ir a lo último')).toBeVisible();
    await log.getByTitle('Paquete del relevo').last().click();
    await expect(button(page, 'Ir a lo último')).toBeHidden();
  });

  await test.step('an edit waits with its diff, and a denial carries its reason', async () => {
    const file = join(sandbox.project, 'search.ts');
    const write = [{ write: file, content: 'export const found = true;\n' }];
    const other = join(sandbox.project, 'filter.ts');
    claude.script(write, write, [{ write: other, content: 'export {};\n' }], 'Escrito.');
    await page.getByRole('combobox', { name: 'Hablar con' }).click();
    await page.getByRole('option', { name: 'Full Stack Developer' }).click();
    await expect(composer(page)).toHaveAttribute('placeholder', /Full Stack Developer/);
    await send(page, 'Programa la búsqueda');
    const card = page.getByRole('group', { name: '¿Permites estos cambios?' });
    await expect(card.getByRole('insertion')).toHaveText('export const found = true;');
    await expectAccessible(page);
    await card.getByRole('textbox', { name: 'Motivo' }).fill('Aún no toca');
    await button(card, 'Denegar').click();
    await expect(button(log, 'Denegado search.ts')).toBeVisible();
    await expect(card).toBeVisible();
    expect(claude.turns.at(-1).latest).toContain('Aún no toca');
    expect(existsSync(file)).toBe(false);
    await button(card, 'Permitir').click();
    await expect(card).toContainText('filter.ts');
    await button(card, 'Permitir siempre en este chat').click();
    await expect(log).toContainText('Escrito.');
    expect(readFileSync(file, 'utf8')).toBe('export const found = true;\n');
    await idle();

    claude.script([{ write: other, content: 'export const again = 1;\n' }], 'Sin preguntar.');
    await send(page, 'Otra vez');
    await expect(log).toContainText('Sin preguntar.');
    expect(readFileSync(other, 'utf8')).toContain('again');
  });
});

test('a failure offers its way out, and nothing is sent again by itself', async ({ relevo, claude, codex }) => {
  const page = await relevo.openProject({ rows: { 'product-owner': { choices: { claude: { model: 'opus' } } } } });

  await test.step('a refused model offers the alternative and keeps the text', async () => {
    claude.respond = ({ model }) => (model.includes('opus') ? { refuse: 'model-refused' } : 'Aquí estoy.');
    await send(page, 'Quiero un buscador');
    const card = page.getByRole('group', { name: '“Product Owner” no puede usar Opus con tu plan.' });
    await expect(button(card, 'Elegir otro…')).toBeVisible();
    await expectAccessible(page);
    await button(card, 'Usar Sonnet').click();
    await expect(card).toContainText('Envía el mensaje de nuevo.');
    await expect(composer(page)).toHaveValue('Quiero un buscador');
    expect(claude.turns.filter(({ model }) => !model.includes('opus'))).toEqual([]);
    await composer(page).press('Enter');
    await expect(transcript(page)).toContainText('Aquí estoy.');
    expect(claude.turns.at(-1).model).toContain('sonnet');
  });

  await test.step('a usage limit offers the other agent', async () => {
    claude.respond = () => ({ refuse: 'usage-limit' });
    codex.script('Sigo yo.');
    await send(page, 'Y un filtro');
    await button(page, 'Seguir con Codex').click();
    await expect(transcript(page)).toContainText('Sigo yo.');
    expect(codex.turns).toHaveLength(1);
  });
});

test('a huge reply keeps only what is near the screen rendered, and all of its text', async ({ relevo, claude }) => {
  const page = await relevo.openProject();
  const log = transcript(page);
  const section = (index) =>
    `## Parte ${index}\n\n${'Texto de relleno. '.repeat(20)}\n\n\`\`\`ts\nconst n = ${index};\n\`\`\``;
  const say = Array.from({ length: 200 }, (_, index) => section(index)).join('\n\n');
  claude.script({
    moves: [{ say }],
    deltaSize: 400,
    pace: () => page.evaluate(() => new Promise(requestAnimationFrame)),
  });
  await send(page, 'Escribe mucho');
  const heading = (index) => log.getByRole('heading', { name: `Parte ${index}`, exact: true });
  await expect(heading(199)).toBeInViewport();
  await expect.poll(() => log.locator('pre').count()).toBeLessThan(50);
  await expect(log).toContainText('const n = 100;');

  await log.evaluate((element) => element.scrollTo(0, 0));
  await expect(heading(0)).toBeInViewport();
  await expect(log.locator('pre .token-keyword').first()).toBeInViewport();
});

test('a long chat follows the stream only from the bottom, pages and jumps', async ({ relevo, claude }) => {
  const { chatId } = await relevo.addProject();
  const page = await relevo.open();
  const log = transcript(page);

  await test.step('scrolling up stops following, and the button resumes it', async () => {
    const end = Promise.withResolvers();
    const say = Array.from({ length: 120 }, (_, index) => `Párrafo${index}`).join('\n\n');
    claude.script({ moves: [{ say }], pace: (delta) => (delta === 60 ? end.promise : undefined) });
    await send(page, 'Una aguja en el pajar');
    await expect(log.getByText('Párrafo59')).toBeInViewport();
    await log.hover();
    await page.mouse.wheel(0, -300);
    await expect(button(page, 'Ir a lo último')).toBeVisible();
    end.resolve();
    await expect(button(page, 'Detener')).toBeHidden();
    await expect(log.getByText('Párrafo119')).toBeAttached();
    await expect(log.getByText('Párrafo119')).not.toBeInViewport();
    await button(page, 'Ir a lo último').click();
    await expect(log.getByText('Párrafo119')).toBeInViewport();
  });

  await test.step('hundreds of entries later it is still at the bottom', async () => {
    for (let count = 0; count < 450; count++) await relevo.api().composer.send({ chatId, text: '/effort' });
    await relevo.api().composer.send({ chatId, text: '/context' });
    await expect(log.getByText('/context')).toBeInViewport();
    await expect.poll(() => gapBelow(log)).toBeLessThan(2);
  });

  await test.step('a search result is shown and marked, and paging down leads back to the end', async () => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('dialog').getByRole('combobox').fill('aguja');
    await page.getByRole('group', { name: 'Mensajes' }).getByRole('option').click();
    await expect(log.locator('[aria-current]')).toContainText('Una aguja en el pajar');
    await expect(log.locator('[aria-current]')).toBeInViewport();
    const scrollTo = (top, text) => async () => {
      await log.evaluate((element, to) => element.scrollTo(0, to), top);
      return log.getByText(text).count();
    };
    await expect.poll(scrollTo(1e7, '/context'), { intervals: [50] }).toBe(1);
    await expect.poll(scrollTo(0, 'Una aguja en el pajar'), { intervals: [50] }).toBe(1);
    await button(page, 'Ir a lo último').click();
    await expect(log.getByText('/context')).toBeInViewport();
  });
});

test('«Aparte» answers during the main turn, by role or by model, and leaves the main chat untouched', async ({
  relevo,
  claude,
  codex,
}) => {
  const page = await relevo.openProject({ rows: { qa: { choices: { claude: { model: 'opus' } } } } });
  const mainTurn = Promise.withResolvers();
  claude.script(() => mainTurn.promise);
  await send(page, 'Quiero un recetario');
  await expect.poll(() => claude.turns.length).toBe(1);

  await button(page, 'Aparte').click();
  const aside = page.getByRole('region', { name: 'Aparte' });
  const choose = async (name, option) => {
    await aside.getByRole('combobox', { name }).click();
    await page.getByRole('option', { name: option }).click();
    await expect(aside.getByRole('combobox', { name })).toContainText(option);
  };
  const ask = async (server, question, answer) => {
    server.script(answer);
    await aside.getByRole('textbox').fill(question);
    await aside.getByRole('textbox').press('Enter');
    await expect(aside.getByRole('log')).toContainText(answer);
    await expect(button(aside, 'Detener')).toBeHidden();
    return server.turns.at(-1);
  };

  await expect(aside.getByRole('textbox')).toBeFocused();
  await choose('Modelo de Aparte', 'Haiku');
  const first = await ask(claude, 'Una duda al margen', 'Usa SQLite.');
  expect(first.model).toContain('haiku');
  expect(first.text).toContain('Quiero un recetario');
  await expect(aside.getByRole('combobox', { name: 'Permisos' })).toHaveCount(0);
  await expectAccessible(page);
  await button(aside, 'Llevar al chat').click();
  await expect(composer(page)).toHaveValue('Usa SQLite.');

  await choose('Quién responde', 'QA');
  expect((await ask(claude, '¿Y las pruebas?', 'Con vitest.')).model).toContain('opus');

  await button(aside, 'Empezar de cero').click();
  await expect(aside).toContainText('Pregunta sin interrumpir');
  await choose('Agente de Aparte', 'Codex');
  expect((await ask(codex, '¿Qué opinas?', 'Me gusta.')).text).not.toContain('Una duda al margen');

  mainTurn.resolve('Empiezo.');
  await expect(transcript(page)).toContainText('Empiezo.');
  claude.script('De acuerdo.');
  await composer(page).press('Enter');
  await expect(transcript(page)).toContainText('De acuerdo.');
  expect(claude.turns.at(-1).text).not.toContain('Una duda al margen');
});
