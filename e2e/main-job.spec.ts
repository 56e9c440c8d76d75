import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { roleOf, sprintScript } from './demo/sprint-script.ts';
import { SOURCE, story } from './demo/story.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, choose, select, send } from './support/ui.ts';

const { request, goal, owner, lead, developer } = story.es;
const routes = (server) =>
  server.turns.map((turn) => [roleOf(turn), turn.model.replace(/^(claude-[a-z]+-5)-.*/, '$1'), turn.effort]);
const times = (count, route) => Array.from({ length: count }, () => route);

/** Opens a handoff note, and reads the packet that it says was sent. */
async function packetOf(page, note) {
  await page.getByRole('button', { name: note }).click();
  const packet = await page.getByRole('group', { name: 'Paquete del relevo' }).locator('pre').textContent();
  await page.getByRole('button', { name: note }).click();
  return packet;
}

// Both fixtures come with settings and variables that name other models and efforts.
test('a feature goes from the wizard through all four roles, on Claude Code and Codex', async ({
  sandbox,
  claude,
  codex,
  relevo,
}) => {
  claude.respond = codex.respond = sprintScript(sandbox.project, 'es');
  let page = await relevo.open();
  const source = join(sandbox.project, 'split-bill.mjs');

  await test.step('the wizard creates the project', async () => {
    await button(page, 'Crear un proyecto').click();
    await page.getByLabel('Nombre').fill('Caja del café');
    await page.getByLabel('Carpeta').fill(sandbox.project);
    await button(page, 'Siguiente').click();
    await button(page, 'Siguiente').click();
    await page.getByRole('radio', { name: 'Claude Code' }).check();
    await button(page, 'Siguiente').click();
    await choose(page, 'Modelo de Tech Lead', 'Opus');
    await button(page, 'Siguiente').click();
    await button(page, 'Crear proyecto').click();
  });

  await test.step('the table gives each role its agent, model and effort', async () => {
    await page.getByRole('button', { name: /^Agente.*Claude Code/ }).click();
    await page.getByRole('menuitem', { name: 'Modelos por rol…' }).click();
    await expect(page.getByRole('dialog', { name: 'Agente y modelo de cada rol' })).toBeVisible();
    await expect(select(page, 'Modelo de Tech Lead')).toHaveText('Opus');
    await choose(page, 'Agente de Product Owner', 'Claude Code');
    await choose(page, 'Razonamiento de Product Owner', 'low');
    await choose(page, 'Razonamiento de Tech Lead', 'high');
    await choose(page, 'Agente de Full Stack Developer', 'Codex');
    await choose(page, 'Modelo de Full Stack Developer', 'GPT-5.5');
    await choose(page, 'Razonamiento de Full Stack Developer', 'medium');
    await choose(page, 'Modelo de QA', 'Haiku');
    await button(page, 'Listo').click();
  });

  await test.step('the Product Owner writes the stories, and the flow waits at the gate', async () => {
    await send(page, `${request} Entre nosotros: la clave es membrillo.`);
    await expect(button(page, 'Aprobar')).toBeVisible();
    expect(routes(claude)).toEqual(times(2, ['Product Owner', 'claude-sonnet-5', 'low']));
    expect(claude.turns[0].text).toContain('You decide what is built and why.');
    expect(readFileSync(join(sandbox.project, 'docs/sprints/01/stories.md'), 'utf8')).toBe(owner.document);
    await expectAccessible(page);
    await button(page, 'Aprobar').click();
  });

  await test.step('the Tech Lead goes on in the same conversation, on another model', async () => {
    await expect(page.getByText(lead.summary).first()).toBeVisible();
    await expect(button(page, 'Aprobar')).toBeVisible();
    expect(routes(claude).slice(2)).toEqual(times(2, ['Tech Lead', 'claude-opus-5', 'high']));
    const packet = await packetOf(page, /^Toma el relevo Tech Lead/);
    expect(packet).toContain(owner.summary);
    expect(claude.turns[2].latest).toContain(packet);
    expect(claude.turns[2].latest).toContain('You decide how the stories are built.');
    expect(claude.turns[2].text).toContain('membrillo');
    await button(page, 'Aprobar').click();
  });

  await test.step('Codex gets the packet and none of the chat, and its patch waits for a permission', async () => {
    await expect(button(page, 'Permitir')).toBeVisible();
    await expect(page.getByRole('button', { name: /^Agente.*Codex/ })).toBeVisible();
    expect(existsSync(source)).toBe(false);
    const packet = await packetOf(
      page,
      'Ahora trabaja Codex (Full Stack Developer). Empieza una sesión nueva que parte de los documentos del sprint; no ve la conversación anterior.',
    );
    for (const part of [
      goal,
      lead.summary,
      lead.reply,
      '- docs/sprints/01/stories.md',
      '- docs/sprints/01/design.md',
    ]) {
      expect(packet).toContain(part);
    }
    expect(codex.turns[0].text).toContain(packet);
    expect(codex.turns[0].text).toContain('You build the change and show that it works.');
    expect(codex.turns[0].text).not.toContain('membrillo');
    await expectAccessible(page);
    await button(page, 'Permitir siempre en este chat').click();
  });

  await test.step('QA is back on Claude Code, and really runs the tests', async () => {
    await expect(page.getByText('node --test').last()).toBeVisible();
    await expect.poll(() => claude.turns.length).toBe(5);
    expect(readFileSync(source, 'utf8')).toBe(SOURCE);
    expect(routes(codex)).toEqual(times(5, ['Full Stack Developer', 'gpt-5.5', 'medium']));
    const packet = await packetOf(
      page,
      /^Vuelve Claude Code \(QA\)\. Retoma su sesión anterior, que no vio lo ocurrido desde entonces…/,
    );
    for (const part of [developer.summary, developer.reply, '- split-bill.mjs']) expect(packet).toContain(part);
    expect(claude.turns[4].latest).toContain(packet);
    expect(claude.turns[4].latest).toContain('You find out whether the work does what was asked.');
    await button(page, 'Permitir').click();

    await expect(page.getByText('Sprint terminado').first()).toBeVisible();
    expect(routes(claude).slice(4)).toEqual(times(3, ['QA', 'claude-haiku-5', undefined]));
    expect(claude.turns[5].toolResults.join()).toMatch(/pass 3/);
    expect(readdirSync(join(sandbox.project, 'docs/sprints/01'))).toEqual([
      'design.md',
      'implementation.md',
      'review.md',
      'stories.md',
    ]);
    await expectAccessible(page);
  });

  await test.step('a restart reopens the chat, back at the first role, and resumes its session on that role’s model', async () => {
    page = await relevo.restart();
    await expect(page.getByText('Sprint terminado').first()).toBeVisible();
    claude.script('Aquí sigo.');
    await send(page, '¿Sigues ahí?');
    await expect(page.getByText('Aquí sigo.').first()).toBeVisible();
    expect(routes(claude).at(-1)).toEqual(['Product Owner', 'claude-sonnet-5', 'low']);
    expect(claude.turns.at(-1).text).toContain('membrillo');
  });
});

test('a sprint mixes Claude Code, Codex and a local model', async ({ sandbox, claude, codex, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  claude.respond = codex.respond = local.respond = sprintScript(sandbox.project, 'es');
  const page = await relevo.openProject({ agent: 'claude', rows: { 'tech-lead': { agent: 'codex', choices: {} } } });
  await page.getByRole('button', { name: /^Agente.*Claude Code/ }).click();
  await page.getByRole('menuitem', { name: 'Modelos por rol…' }).click();
  await choose(page, 'Agente de Full Stack Developer', 'local');
  await choose(page, 'Modelo de Full Stack Developer', 'local-small');
  await choose(page, 'Razonamiento de Full Stack Developer', 'high');
  await button(page, 'Listo').click();

  await send(page, request);
  await button(page, 'Aprobar').click();
  await expect(page.getByText(lead.summary).first()).toBeVisible();
  await button(page, 'Aprobar').click();
  await expect(page.getByText(/E:high · Ctx:32k/)).toBeVisible();
  await button(page, 'Permitir siempre en este chat').click();
  await expect.poll(() => claude.turns.map(roleOf)).toContain('QA');
  await button(page, 'Permitir').click();
  await expect(page.getByText('Sprint terminado').first()).toBeVisible();

  expect(new Set(codex.turns.map(roleOf))).toEqual(new Set(['Tech Lead']));
  expect(routes(local)).toEqual(times(4, ['Full Stack Developer', 'local-small', 'high']));
  expect(local.turns[0].text).toContain(lead.summary);
  expect(claude.turns.at(-2).toolResults.join()).toMatch(/pass 3/);
});
