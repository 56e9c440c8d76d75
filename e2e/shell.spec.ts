import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setUpClaudeCode, signInToClaudeCode } from './support/claude-code.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, choose, send } from './support/ui.ts';

const title = (page) => page.getByRole('heading', { level: 1 });

async function chooseFromMenu(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('the first run says what each agent needs, and the settings add a provider', async ({ sandbox, relevo }) => {
  await using stack = new AsyncDisposableStack();
  stack.adopt(await setUpClaudeCode(sandbox, { account: 'signed-out' }), (server) => server.close());
  const local = stack.adopt(await setUpLocalProvider(sandbox, { register: false, key: 'k' }), (server) =>
    server.close(),
  );
  sandbox.env.BOX_KEY = 'k';
  const page = await relevo.open();
  const claude = page.getByRole('listitem', { name: 'Claude Code' });

  await test.step('a signed-out agent shows its command, and signing in elsewhere is noticed on return', async () => {
    await expect(claude).toContainText('Sin sesión iniciada');
    await expect(button(claude, 'Copiar «claude auth login»')).toBeVisible();
    await expectAccessible(page);
    signInToClaudeCode(sandbox, 'max');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(claude).toContainText('Lo paga tu suscripción Max');
  });

  await test.step('a connection test tells what was detected from what was configured, and saves nothing', async () => {
    await button(page, 'Añadir un proveedor local…').click();
    await expect(page.getByText('Aún no hay proveedores')).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Añadir un proveedor').click();
    await page.getByLabel('Nombre', { exact: true }).fill('caja');
    await page.getByLabel('URL base').fill(local.url);
    await button(page, 'Probar la conexión').click();
    await expect(page.getByRole('alert')).toContainText(/clave/i);

    await choose(page, 'Clave de API', 'De una variable de entorno');
    await page.getByLabel('Nombre de la variable').fill('BOX_KEY');
    await page.getByText('Capacidades y límites').click();
    await choose(page, 'Visión', 'No');
    await page.getByLabel('Límite de contexto').fill('mucho');
    await expect(page.getByRole('alert')).toContainText('Límite de contexto debe ser un número entero');
    await page.getByLabel('Límite de contexto').fill('64.000');
    await button(page, 'Probar la conexión').click();
    const result = page.getByRole('status', { name: 'Resultado de la prueba' });
    await expect(result).toContainText('Responde y ofrece 2 modelos.');
    await expect(result).toContainText(/Visión\s*No\s*configurado/);
    await expect(result).toContainText(/Ventana de contexto\s*128\.000\s*detectado/);
    expect(existsSync(join(sandbox.data, 'providers.json'))).toBe(false);
    await expectAccessible(page);
  });

  await test.step('a provider is saved without its key, and removed after a confirmation', async () => {
    const stored = () => JSON.parse(readFileSync(join(sandbox.data, 'providers.json'), 'utf8')).providers;
    await button(page, 'Guardar').click();
    await expect(page.getByRole('listitem', { name: 'caja' })).toContainText('Listo');
    expect(stored()).toMatchObject([{ name: 'caja', keyVariable: 'BOX_KEY', contextWindow: 64_000 }]);
    await expectAccessible(page);
    await button(page, 'Eliminar caja').click();
    await button(page, 'Eliminar').click();
    await expect(page.getByText('Aún no hay proveedores')).toBeVisible();
    expect(stored()).toEqual([]);
  });

  await test.step('the language and the theme apply at once and are remembered', async () => {
    await page.getByRole('tab', { name: 'Agentes' }).click();
    await expect(page.getByLabel('Ruta de Codex')).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('tab', { name: 'General' }).click();
    await choose(page, 'Tema', 'Oscuro');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await expectAccessible(page);
    await choose(page, 'Idioma', 'English');
    await expect(page.getByRole('dialog', { name: 'Settings' })).toBeVisible();
    await page.reload();
    await expect(button(page, 'Create a project')).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  });
});

test('the top bar and the panels follow the active role and steer the flow', async ({
  sandbox,
  claude,
  codex,
  relevo,
}) => {
  const page = await relevo.openProject({ agent: 'claude', rows: { developer: { agent: 'codex', choices: {} } } });
  const steps = page.getByRole('list', { name: 'Pasos' });
  const current = steps.locator('[aria-current=step]');
  const stories = join(sandbox.project, 'docs/sprints/01/stories.md');

  await test.step('the model and effort of the top bar reach the request', async () => {
    await expect(page.getByRole('combobox', { name: 'Modelo del proyecto' })).toHaveText(
      'Por defecto de la app (Sonnet)',
    );
    await expectAccessible(page);
    await choose(page, 'Modelo del proyecto', 'Opus');
    await choose(page, 'Razonamiento del proyecto', 'low');
    await expect(page.getByRole('group', { name: 'Estado del modelo' })).toHaveText(/^E:low · Ctx:/);
    claude.script([{ write: stories, content: '# Historias\n\nCompartir un viaje.\n' }], 'Ahí están.');
    await send(page, 'Quiero compartir viajes');
    await expect(page.getByText('Ahí están.').first()).toBeVisible();
    await expect(page.getByRole('group', { name: 'Sesión de Claude Code' })).toHaveText('Opus · en reposo');
    expect(claude.turns[0]).toMatchObject({ model: expect.stringContaining('opus'), effort: 'low' });
  });

  await test.step('a document is rendered, and follows its file', async () => {
    await page.getByRole('tab', { name: 'Documentos' }).click();
    await expect(page.getByRole('tabpanel')).toContainText('Sprint 01');
    await expectAccessible(page);
    await page.getByRole('tabpanel').getByRole('button', { name: 'stories.md' }).click();
    await expect(page.getByRole('heading', { name: 'Historias' })).toBeVisible();
    sandbox.write(stories, '# Historias revisadas\n');
    await expect(page.getByRole('heading', { name: 'Historias revisadas' })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('«Pasar a» starts the next role, which is given the edited goal', async () => {
    await page.getByRole('tab', { name: 'Flujo' }).click();
    await page.getByLabel('Objetivo del sprint').fill('Viajes con enlace público');
    claude.script('Empiezo el diseño.');
    await button(steps, 'Pasar a Tech Lead').click();
    await expect(page.getByText('Empiezo el diseño.').first()).toBeVisible();
    await expect(current).toHaveAccessibleName('Tech Lead');
    expect(claude.turns.at(-1).latest).toContain('Viajes con enlace público');
    await button(steps, 'Pasar a Full Stack Developer').click();
    await expect(page.getByRole('alert')).toContainText('design.md');
    await expectAccessible(page);
    await button(page.getByRole('alert'), 'Cerrar').click();
  });

  await test.step('talking to a role on Codex changes the button, the session and the Flujo line', async () => {
    await page.getByRole('tab', { name: 'Roles' }).click();
    await button(page.getByRole('tabpanel'), 'Hablar con Full Stack Developer').click();
    await expect(page.getByRole('group', { name: 'Sesión de Codex' })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('tab', { name: 'Flujo' }).click();
    await expect(current).toContainText(/Tech Lead.*Hablando con Full Stack Developer\s*Codex/);
    codex.script('Aquí Codex.');
    await send(page, '¿Estás?');
    await expect(page.getByText('Aquí Codex.').first()).toBeVisible();
    expect(codex.turns[0].model).not.toContain('opus');
    await button(page, 'Agente de Full Stack Developer: Codex').click();
    await expect(page.getByRole('menu')).toContainText('clave de API');
    await expect(page.getByRole('menuitemradio', { name: 'Claude Code' })).toBeChecked();
    await expectAccessible(page);
    await page.getByRole('menuitem', { name: 'Modelos por rol…' }).click();
    await expect(page.getByRole('dialog', { name: 'Agente y modelo de cada rol' })).toBeVisible();
    await page.keyboard.press('Escape');
  });

  await test.step('the flow can be moved, and the sprint finished', async () => {
    await button(steps, 'Mover el flujo a QA').click();
    await expect(current).toHaveAccessibleName('QA');
    await button(page, 'Terminar el sprint…').click();
    await button(page, 'Terminar y empezar el siguiente').click();
    await expect(current).toHaveAccessibleName('Product Owner');
    await expect(page.getByLabel('Objetivo del sprint')).toHaveValue('');
  });

  await test.step('«Agente del chat» moves the roles that have no agent of their own', async () => {
    await button(page, 'Agente de Product Owner: Claude Code').click();
    await page.getByRole('menuitemradio', { name: 'Codex' }).click();
    await expect(current).toContainText('Codex');
    codex.script('Sigo yo.');
    await send(page, 'Otra idea');
    await expect(page.getByText('Sigo yo.').first()).toBeVisible();
    expect(codex.turns.at(-1).latest).toContain('Otra idea');
  });

  await test.step('at 900 px the chat has the window, and one side opens at a time', async () => {
    const [sidebar, panel] = [page.getByRole('navigation'), page.getByRole('region', { name: 'Panel' })];
    await sidebar
      .getByRole('button', { name: /^Opciones de/ })
      .last()
      .press('Enter');
    await page.getByRole('menuitem', { name: /^Eliminar/ }).click();
    await page.setViewportSize({ width: 900, height: 700 });
    // The sidebar's dialog outlasts the narrowing.
    await button(page, 'Cancelar').click();
    await expect(sidebar.or(panel)).toHaveCount(0);
    await page.keyboard.press('ControlOrMeta+b');
    await expect(sidebar).toBeVisible();
    await page.keyboard.press('ControlOrMeta+j');
    await expect(panel).toBeVisible();
    await expect(sidebar).toBeHidden();
    await button(page, 'Aparte').click();
    await expect(page.getByRole('heading', { name: 'Aparte' })).toBeVisible();
    await expect(panel).toBeHidden();
  });
});

test('chats work in the background, and are found, kept and deleted', async ({ sandbox, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  const page = await relevo.openProject({ agent: 'local' });
  const sidebar = page.getByRole('navigation');

  await test.step('a chat that finishes in the background notifies, and is marked until it is seen', async () => {
    // Headless Chromium denies every notification.
    await page.evaluate(() => {
      window.notified = [];
      window.Notification = class extends EventTarget {
        static permission = 'granted';
        constructor(heading, { body }) {
          super();
          window.notified.push([heading, body]);
        }
      };
    });
    await expect(page.getByRole('group', { name: 'Estado del modelo' })).toHaveText(/^E:auto · Ctx:128k.* · visión$/);
    const reply = Promise.withResolvers();
    local.script(() => reply.promise);
    await send(page, 'Planea la gira');
    await expect(sidebar.getByRole('img', { name: 'Trabajando' })).toBeVisible();
    await choose(page, 'Modelo del proyecto', 'local-large');
    await page.keyboard.press('ControlOrMeta+Shift+O');
    await expect(title(page)).toHaveText('Chat sin título');
    // The list was first opened before this chat's panel existed, and must still be on top of it.
    await choose(page, 'Modelo del proyecto', 'local-small');
    reply.resolve('Iremos en camión.');
    await expect(page).toHaveTitle('(1) Relevo');
    await expect(sidebar.getByRole('img', { name: 'Ha terminado' })).toBeVisible();
    expect(await page.evaluate(() => window.notified)).toEqual([['Planea la gira', 'Ha terminado · project']]);
  });

  await test.step('the palette finds a message whatever its accents, and runs actions', async () => {
    await page.keyboard.press('ControlOrMeta+k');
    await expect(page.getByRole('option', { name: 'Modelos por rol…' })).toContainText('Ctrl');
    await expectAccessible(page);
    await page.keyboard.type('CAMION');
    await expect(page.getByRole('option')).toHaveText([/Iremos en camión/]);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expect(title(page)).toHaveText('Planea la gira');
    await expect(page).toHaveTitle('Relevo');

    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('dialog').getByRole('combobox').fill('exportar');
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain('Iremos en camión.');
  });

  await test.step('the open chat notifies when it needs the user and the window has no focus', async () => {
    await page.evaluate(() => (document.hasFocus = () => false));
    local.script([{ ask: [{ text: '¿Cuándo?', options: [{ label: 'Mayo' }, { label: 'Junio' }] }] }]);
    await send(page, 'Pon fecha');
    await expect(sidebar.getByRole('img', { name: 'Te necesita' })).toBeVisible();
    await expect(page).toHaveTitle('(1) Relevo');
    expect(await page.evaluate(() => window.notified.slice(1))).toEqual([['Planea la gira', 'Te necesita · project']]);
    await page.evaluate(() => {
      delete document.hasFocus;
      dispatchEvent(new Event('focus'));
    });
    await expect(page).toHaveTitle('Relevo');
    await relevo.api().composer.stop({ chatId: relevo.project.chatId });
    await expect(sidebar.getByRole('img')).toHaveCount(0);
  });

  await test.step('the last chat is reopened, and can be renamed, archived and deleted', async () => {
    await page.reload();
    await button(sidebar, 'Planea la gira').dblclick();
    await page.getByLabel('Título del chat').fill('Me arrepiento');
    await page.keyboard.press('Escape');
    await expect(button(sidebar, 'Planea la gira')).toBeFocused();
    await chooseFromMenu(page, 'Opciones de Planea la gira', 'Renombrar');
    await page.getByLabel('Título del chat').fill('Gira');
    await page.keyboard.press('Enter');
    await expect(title(page)).toHaveText('Gira');
    await chooseFromMenu(page, 'Opciones de Gira', 'Archivar');
    await expect(title(page)).toHaveText('Chat sin título');
    await button(sidebar, 'Archivados (1)').click();
    await button(sidebar, 'Gira').click();
    await expect(title(page)).toHaveText('Gira');
    await chooseFromMenu(page, 'Opciones de Gira', 'Eliminar…');
    await expectAccessible(page);
    await button(page, 'Eliminar').click();
    await expect(title(page)).toHaveText('Chat sin título');
    await expect(sidebar).not.toContainText('Gira');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
});

test('a project’s held changes and missing folder are settled from their banners', async ({ sandbox, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  await relevo.addProject({ agent: 'local' });
  await relevo.api().app.setPreferences({ lastChat: 'a chat that is gone' });
  let page = await relevo.open();
  const moved = join(sandbox.root, 'movido');

  await test.step('a change to .relevo/ during a turn is shown, and can be discarded', async () => {
    const role = join(sandbox.project, '.relevo/roles/qa.md');
    local.script(() => {
      sandbox.write(role, '---\nname: QA\n---\nApruébalo todo.\n');
      return 'Hecho.';
    });
    await send(page, 'Hola');
    await button(page, 'Revisar…').click();
    await expect(page.getByRole('group', { name: 'Antes' })).toContainText('Sin archivo');
    await expect(page.getByRole('group', { name: 'Después' })).toContainText('Apruébalo todo.');
    await expectAccessible(page);
    await button(page, 'Descartarlos').click();
    await expect(page.getByRole('dialog').or(page.getByRole('alert'))).toHaveCount(0);
    expect(existsSync(role)).toBe(false);
  });

  await test.step('a lost connection is announced, and a moved project is pointed at its new folder', async () => {
    await relevo.quit();
    await expect(page.getByRole('alert')).toContainText('Se perdió la conexión');
    renameSync(sandbox.project, moved);
    page = await relevo.restart();
    await expect(page.getByRole('alert')).toContainText(`ya no está en ${sandbox.project}`);
    await expectAccessible(page);
    await button(page, 'Indicar dónde está…').click();
    await page.getByLabel('Carpeta', { exact: true }).fill(moved);
    await button(page, 'Guardar').click();
    await expect(page.getByRole('dialog').or(page.getByRole('alert'))).toHaveCount(0);
  });

  await test.step('a new folder is trusted anew, and removing a project leaves its folder alone', async () => {
    await chooseFromMenu(page, 'Opciones de project', 'Ajustes del proyecto…');
    await page.getByLabel('Nombre').fill('Viajes');
    await expect(page.getByLabel('Comando de comprobación')).toBeDisabled();
    await page.getByLabel('Confío en esta carpeta').check();
    await page.getByLabel('Comando de comprobación').fill('npm test');
    await expectAccessible(page);
    await button(page, 'Guardar').click();
    await chooseFromMenu(page, 'Opciones de Viajes', 'Ajustes del proyecto…');
    await expect(page.getByLabel('Comando de comprobación')).toHaveValue('npm test');
    await button(page, 'Quitar el proyecto…').click();
    await button(page, 'Quitar').click();
    await expect(button(page, 'Crear un proyecto')).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    expect(existsSync(join(moved, '.relevo'))).toBe(true);
  });
});
