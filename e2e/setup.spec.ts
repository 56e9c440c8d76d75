import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpClaudeCode } from './support/claude-code.ts';
import { setUpCodex, signInToCodex } from './support/codex.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, choose, downloaded, runAction, select, send } from './support/ui.ts';

const rowOf = (page, role) => page.getByRole('row', { name: new RegExp(`^${role} `) });
const next = (page) => button(page, 'Siguiente').click();

test('what the wizard and the table show is what each agent is asked for', async ({ sandbox, codex, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const claude = stack.adopt(await setUpClaudeCode(sandbox, { account: 'pro' }), (server) => server.close());
  signInToCodex(sandbox, 'chatgpt');
  codex.listModels('failing');
  const page = await relevo.open();

  await test.step('a new project gets a folder from its name, and never one that has files', async () => {
    await button(page, 'Crear un proyecto').click();
    await page.getByLabel('Nombre').fill('Café Ñu');
    await expect(page.getByLabel('Carpeta')).toHaveValue(join(sandbox.home, 'cafe-nu'));
    await page.getByLabel('Carpeta').fill(sandbox.home);
    await expect(page.getByText('Esta carpeta ya tiene archivos.')).toBeVisible();
    await expect(button(page, 'Siguiente')).toBeDisabled();
    await page.getByLabel('Descripción').fill('Vende café de especialidad.');
    await expectAccessible(page);
    await button(page, 'Crear «cafe-nu» dentro').click();
    await next(page);
    await expect(page.getByRole('radio', { name: 'Sprint' })).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await page.getByRole('radio', { name: 'Claude Code' }).check();
    await expectAccessible(page);
    await next(page);
  });

  await test.step('the wizard has a tab per agent and no Agente column, and Proponer keeps to the plan', async () => {
    await expect(page.getByRole('tab')).toHaveText(['Claude Code', 'Codex']);
    await expect(select(page, 'Modelo de QA')).toHaveText('Por defecto (Sonnet)');
    await expect(page.getByRole('columnheader', { name: 'Agente' })).toHaveCount(0);
    await button(page, 'Proponer').click();
    await expect(page.getByRole('combobox', { name: /^Modelo de/ })).toHaveText(['Sonnet', 'Opus', 'Opus', 'Sonnet']);
    await select(page, 'Modelo de Product Owner').click();
    await expect(page.getByRole('option', { name: 'Fable (no disponible en tu plan)' })).toBeDisabled();
    await page.getByRole('option', { name: /^Opus/ }).click();
    await choose(page, 'Razonamiento de Product Owner', 'low');
    await expectAccessible(page);
    await next(page);
    await expectAccessible(page);
    await button(page, 'Crear proyecto').click();

    claude.script({ moves: [{ say: 'Hola desde Claude.' }], usage: { input: 1200, output: 34, cacheRead: 50_000 } });
    await send(page, 'Hola');
    await expect(page.getByText('Hola desde Claude.').first()).toBeVisible();
    expect(claude.turns).toMatchObject([{ model: expect.stringContaining('opus'), effort: 'low' }]);
    expect(claude.turns[0].text).toContain('Vende café de especialidad.');
    expect(existsSync(join(sandbox.home, 'cafe-nu/.git'))).toBe(true);
  });

  await test.step('changing a role’s agent does not lose the model that it had with the other', async () => {
    await runAction(page, 'Modelos por rol…');
    await expect(page.getByRole('dialog', { name: 'Agente y modelo de cada rol' })).toContainText('suscripción Pro');
    await choose(page, 'Agente de Product Owner', 'Codex');
    await expect(select(page, 'Modelo de Product Owner')).toHaveText(/^Por defecto \(GPT/i);
    await expect(page.getByRole('dialog').getByText('Codex no dio su lista de modelos.')).toHaveCount(1);
    await choose(page, 'Modelo de Product Owner', 'GPT-5.5');
    await choose(page, 'Razonamiento de Product Owner', 'high');
    await choose(page, 'Agente de Product Owner', 'Proyecto');
    await expect(select(page, 'Modelo de Product Owner')).toHaveText('Opus');
    await choose(page, 'Agente de Product Owner', 'Codex');
    await expect(select(page, 'Modelo de Product Owner')).toHaveText('GPT-5.5');
    await expectAccessible(page);
    await button(page, 'Listo').click();

    const held = Promise.withResolvers();
    codex.script({
      moves: [{ say: 'Hola desde Codex.' }],
      usage: { input: 700, output: 66 },
      pace: () => held.promise,
    });
    await send(page, '¿Sigues ahí?');
    await runAction(page, 'Modelos por rol…');
    await expect(page.getByText('Los cambios se aplican a partir del siguiente.')).toBeVisible();
    await button(page, 'Listo').click();
    held.resolve();
    await expect(page.getByText('Hola desde Codex.').first()).toBeVisible();
    expect(codex.turns).toMatchObject([{ model: 'gpt-5.5', effort: 'high' }]);
  });

  await test.step('effective routing names each layer, and moves a reviewer off the model that it checks', async () => {
    await runAction(page, 'Modelos por rol…');
    await choose(page, 'Modelo de QA', 'Opus');
    await button(page, 'Enrutamiento efectivo').click();
    await expect(rowOf(page, 'Product Owner')).toContainText(/Codex.*Fila del rol.*high.*gpt-5\.5/);
    await expect(rowOf(page, 'Tech Lead')).toContainText(/Agente del chat.*Opus.*Aún no ha respondido/);
    await expect(page.getByText('«QA» usa el mismo modelo que «Full Stack Developer»')).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('button', { name: /^Usar / }).click();
    await expect(page.getByText('usa el mismo modelo')).toHaveCount(0);
    await expect(rowOf(page, 'QA')).not.toContainText('Opus');
  });

  await test.step('Todo por defecto also returns the agents to «Proyecto»', async () => {
    await button(page.getByRole('dialog'), 'Modelos por rol…').click();
    await button(page, 'Todo por defecto').click();
    await expect(select(page, 'Agente de Product Owner')).toHaveText('Proyecto (Claude Code)');
    await expect(page.getByRole('combobox', { name: /^Modelo de / })).toHaveText(Array(4).fill('Por defecto (Sonnet)'));
    await button(page, 'Listo').click();
  });

  await test.step('«Uso» marks a subscription’s cost as an equivalent, and invents none for Codex', async () => {
    await page.getByRole('tab', { name: 'Uso' }).click();
    await button(page.getByRole('group', { name: 'Agrupar por' }), 'Modelo').click();
    const bars = page.getByRole('list', { name: 'Desglose' }).getByRole('listitem');
    await expect(bars.filter({ hasText: /opus/i })).toContainText(/1234.*50\.000 de caché ≈/);
    await expect(bars.filter({ hasText: /gpt/i })).toHaveText(/766.*0 de caché\s*$/);
    await expect(page.getByRole('region', { name: 'Límites de Codex' })).toContainText(/5 horas \d+\s%Se renueva/);
    await page.getByLabel('Presupuesto por sprint').fill('200.000');
    await page.keyboard.press('Enter');
    await expect(page.getByText(/^[\d.]+ de 200\.000$/)).toBeVisible();
    await expectAccessible(page);
    expect((await downloaded(page, 'Exportar como CSV')).trim().split('\n')).toHaveLength(3);
  });

  await test.step('the pickers for the documentation and the handover keep to the plan too', async () => {
    for (const action of ['Generar documentación…', 'Cambiar de equipo…']) {
      await runAction(page, action);
      await select(page, 'Modelo').click();
      await expect(page.getByRole('option', { disabled: true })).toHaveText([/^Fable \(no disponible en tu plan\)/]);
      await page.keyboard.press('Escape');
      await button(page, 'Cancelar').click();
    }
  });

  await test.step('an editor drafts on its own agent, and «Uso» names that in Spanish', async () => {
    await runAction(page, 'Editar roles y equipos…');
    await button(page, 'Nuevo rol').click();
    await button(page, 'Redactar desde una descripción…').click();
    await page.getByLabel('¿Qué debe hacer?').fill('Catar el café');
    await choose(page, 'Agente', 'Codex');
    codex.script('---\nname: Catador\n---\nPrueba cada lote.');
    await button(page, 'Redactar').click();
    await expect(page.getByLabel('Instrucciones')).toHaveValue('Prueba cada lote.');
    expect([codex.turns.at(-1).text.includes('Catar el café'), claude.turns.length]).toEqual([true, 1]);
    await button(page, 'Descartar los cambios').click();
    await button(page, 'Cerrar').click();
    await button(page.getByRole('tabpanel'), 'Proyecto').click();
    await button(page.getByRole('tabpanel'), 'Rol').click();
    await expect(page.getByRole('list', { name: 'Desglose' })).toContainText('Borradores');
  });

  await test.step('adopting has the same tabs, and its summary follows the profile that the folder pins', async () => {
    const api = relevo.api();
    const { projectId } = await api.projects.add({ folder: sandbox.project, agent: 'claude' });
    await api.profiles.save({ profile: { name: 'Barato', roles: { qa: { agent: 'claude', model: 'haiku' } } } });
    await api.profiles.pin({ projectId, name: 'Barato' });
    await api.projects.remove({ projectId });
    await runAction(page, 'Adoptar una carpeta');
    await page.getByLabel('Carpeta', { exact: true }).fill(sandbox.project);
    for (let step = 0; step < 3; step++) await next(page);
    await expect(page.getByRole('dialog').getByRole('tab')).toHaveText(['Claude Code', 'Codex']);
    await expect(page.getByRole('columnheader', { name: 'Agente' })).toHaveCount(0);
    await next(page);
    await expect(page.getByRole('dialog')).toContainText(/«Barato», fijado por el repositorio.*QAClaude CodeHaiku/s);
  });
});

test('adopting overwrites nothing, does not trust the folder, and documents it', async ({ sandbox, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  const folder = join(sandbox.home, 'tienda');
  sandbox.write(join(folder, '.mcp.json'), { mcpServers: {} });
  const architecture = sandbox.write(join(folder, 'docs/project/architecture.md'), 'Mía.');
  const { projectId } = await relevo.api().projects.add({ folder, team: 'quick', agent: 'local', trusted: true });
  await relevo.api().projects.remove({ projectId });
  const page = await relevo.open();

  await button(page, 'Adoptar una carpeta').click();
  await button(page, 'Examinar…').click();
  await button(page, 'tienda').click();
  await expectAccessible(page);
  await button(page, 'Elegir esta carpeta').click();
  await expect(page.getByLabel('Nombre')).toHaveValue('tienda');
  await expect(page.getByText('.mcp.json')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Todavía no' })).toBeChecked();
  await expectAccessible(page);
  await next(page);
  await expect(page.getByRole('radio', { name: 'Rápido' })).toBeChecked();
  await next(page);
  await page.getByLabel('Generar la documentación del proyecto').check();
  await expectAccessible(page);
  await next(page);
  await next(page);

  const held = Promise.withResolvers();
  local.respond = () => held.promise.then(() => '# Escrito por el modelo');
  await button(page, 'Adoptar proyecto').click();
  await expect(page.getByText('Escribiendo la documentación…')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Cancelar la tarea').click();
  await expect(page.getByText('Se canceló la documentación.')).toBeVisible();
  held.resolve();
  await runAction(page, 'Generar documentación…');
  await expect(select(page, 'Modelo')).toBeVisible();
  await expectAccessible(page);
  expect(existsSync(join(folder, 'docs/project/overview.md'))).toBe(false);
  await button(page, 'Generar').click();
  await expect(page.getByText('La documentación está lista.')).toBeVisible();
  await expect(page.getByRole('listitem').filter({ hasText: 'Ya existía' })).toContainText('architecture.md');
  expect(readFileSync(join(folder, 'docs/project/overview.md'), 'utf8')).toContain('Escrito por el modelo');
  expect(readFileSync(architecture, 'utf8')).toBe('Mía.');
  const { projects } = await relevo.api().app.get({});
  const project = await relevo.api().projects.get({ projectId: projects[0].id });
  expect(project).toMatchObject({ trusted: false, team: { id: 'quick' } });

  await runAction(page, 'Modelos por rol…');
  await expect(page.getByRole('dialog', { name: 'Modelos por rol' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Agente' })).toHaveCount(0);
});

test('a row says who stands in for its agent, and a licence can lock the Agente column', async ({
  sandbox,
  relevo,
}) => {
  await using stack = new AsyncDisposableStack();
  stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  stack.adopt(await setUpCodex(sandbox, { account: 'signed-out' }), (server) => server.close());
  const rows = { developer: { agent: 'codex', choices: {} }, qa: { agent: 'claude', choices: {} } };
  let page = await relevo.openProject({ agent: 'local', rows });

  await runAction(page, 'Modelos por rol…');
  await expect(rowOf(page, 'Full Stack Developer')).toContainText(
    'Codex no tiene la sesión iniciada. Este turno de Full Stack Developer lo responde local.',
  );
  await expect(rowOf(page, 'QA')).toContainText('Claude Code no está instalado.');
  await expectAccessible(page);
  await choose(page, 'Agente de QA', 'Proyecto');
  await expect(rowOf(page, 'QA')).not.toContainText('Claude Code');

  sandbox.write(join(sandbox.data, 'license.json'), { version: 1, features: [] });
  page = await relevo.restart();
  await runAction(page, 'Modelos por rol…');
  await expect(select(page, 'Agente de Full Stack Developer')).toBeDisabled();
  await expect(page.getByText('Tu licencia no incluye Modelos por rol')).toBeVisible();
});
