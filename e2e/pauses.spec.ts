import { readFileSync } from 'node:fs';
import { setUpClaudeCode } from './support/claude-code.ts';
import { codexFile } from './support/codex.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { setUpLocalProvider } from './support/local-provider.ts';
import { button, choose, composer, send, transcript } from './support/ui.ts';

const card = (page, name) => page.getByRole('group', { name });
const handOff = (summary, outcome) => [{ handoff: { summary, outcome } }];

test('the flow waits for the user when it is held, over its budget or out of rounds', async ({ sandbox, relevo }) => {
  await using stack = new AsyncDisposableStack();
  const local = stack.adopt(await setUpLocalProvider(sandbox), (server) => server.close());
  const page = await relevo.openProject({ agent: 'local', team: 'quick' });

  await test.step('a message queued behind a handoff holds the next role until «Continuar»', async () => {
    const reply = Promise.withResolvers();
    local.script(() => reply.promise, 'Tomo nota.');
    await send(page, 'Añade un buscador');
    await expect.poll(() => local.turns.length).toBe(1);
    await send(page, 'Que ignore los acentos');
    await expect(composer(page)).toHaveValue('');
    reply.resolve(handOff('Buscador hecho'));
    await expect(card(page, 'QA ya puede empezar')).toBeVisible();
    await expectAccessible(page);
    expect(local.turns.map(({ latest }) => latest.includes('Que ignore los acentos'))).toEqual([false, true]);
  });

  await test.step('nothing is sent past the budget until the user says so', async () => {
    await page.getByRole('tab', { name: 'Uso' }).click();
    await page.getByLabel('Presupuesto por sprint').fill('50.000');
    await page.keyboard.press('Enter');
    local.script({ moves: handOff('Falta la eñe', 'rework'), usage: { input: 60_000, output: 10 } });
    await button(page, 'Continuar').click();
    await expect(card(page, 'El sprint ha alcanzado su presupuesto')).toContainText(
      /Lleva 6\d\.\d{3} de 50\.000 tokens\. Le toca a Full Stack Developer\./,
    );
    await expectAccessible(page);
    expect(local.turns).toHaveLength(3);
    expect(local.turns[2].latest).toContain('Buscador hecho');
  });

  await test.step('after three rounds the user grants one more, or accepts the work as it is', async () => {
    const round = [handOff('Corregido'), handOff('Sigue mal', 'rework')];
    local.script(...round, ...round, ...round);
    await button(page, 'Superar el presupuesto').click();
    await expect(card(page, 'QA sigue pidiendo cambios tras 3 rondas')).toBeVisible();
    await expectAccessible(page);
    expect(local.turns[3].latest).toContain('Falta la eñe');
    expect(local.turns).toHaveLength(9);

    local.script(...round);
    await button(page, 'Una ronda más').click();
    await button(card(page, 'QA sigue pidiendo cambios tras 4 rondas'), 'Aceptar como está').click();
    await expect(card(page, 'Sprint terminado')).toBeVisible();
    await expectAccessible(page);
    expect(local.turns).toHaveLength(11);
  });

  await test.step('a busy server is retried in plain view', async () => {
    const busy = { status: 503, body: { error: { message: 'Loading model' } } };
    local.script(busy, busy, 'Ya estoy.');
    await send(page, '¿Sigues ahí?');
    await expect(transcript(page)).toContainText(/Reintentando \(intento 2\).*Loading model/);
    await expect(transcript(page)).toContainText('Ya estoy.');
    await expect(transcript(page)).not.toContainText('Reintentando');
    await expect(button(page, 'Detener')).toBeHidden();
  });

  await test.step('a chat that the command line is running says so, and then shows its reply', async () => {
    const reply = Promise.withResolvers();
    local.script(() => reply.promise);
    const run = relevo.cli(['run', '--chat', relevo.project.chatId, 'Desde el terminal']);
    await expect(transcript(page)).toContainText('Otro proceso de Relevo está ejecutando este chat.');
    await composer(page).fill('Desde la ventana');
    await expect(button(page, 'Enviar')).toBeDisabled();
    await composer(page).press('Enter');
    await expectAccessible(page);
    reply.resolve('Hola, terminal.');
    expect((await run).exitCode).toBe(0);
    await expect(transcript(page)).toContainText('Hola, terminal.');
    await expect(transcript(page)).not.toContainText('Otro proceso');
    await expect(composer(page)).toHaveValue('Desde la ventana');
    expect(local.turns.at(-1).text).not.toContain('Desde la ventana');
  });
});

test('a refused model is replaced where it was chosen, and a usage limit is waited out', async ({
  sandbox,
  relevo,
}) => {
  await using stack = new AsyncDisposableStack();
  const claude = stack.adopt(await setUpClaudeCode(sandbox, { account: 'team' }), (server) => server.close());
  claude.respond = ({ model }) => (/opus|fable/.test(model) ? { refuse: 'model-refused' } : 'Aquí estoy.');
  const page = await relevo.openProject({ rows: { 'product-owner': { choices: { claude: { model: 'opus' } } } } });

  await test.step('«Elegir otro…» opens the table, where an unknown plan allows all but what was refused', async () => {
    await send(page, 'Quiero un buscador');
    await button(page, 'Elegir otro…').click();
    const table = page.getByRole('dialog', { name: 'Modelos por rol' });
    await expect(table).toContainText('Relevo no puede saber qué modelos incluye tu plan.');
    await table.getByRole('combobox', { name: 'Modelo de Product Owner' }).click();
    await expect(page.getByRole('option', { disabled: true })).toHaveText([/^Opus \(no disponible en tu plan\)/]);
    await expectAccessible(page);
    await page.getByRole('option', { name: /^Haiku/ }).click();
    await button(page, 'Listo').click();
    await expect(transcript(page)).toContainText('Modelo cambiado. Envía el mensaje de nuevo.');
    await expect(composer(page)).toHaveValue('Quiero un buscador');
    await composer(page).press('Enter');
    await expect(transcript(page)).toContainText('Aquí estoy.');
    expect(claude.turns.at(-1).model).toContain('haiku');
  });

  await test.step('in «Aparte» the card changes its own model, and no role’s', async () => {
    await button(page, 'Aparte').click();
    const aside = page.getByRole('region', { name: 'Aparte' });
    await choose(page, 'Modelo de Aparte', 'Fable');
    await aside.getByRole('textbox').fill('Una duda');
    await aside.getByRole('textbox').press('Enter');
    await expect(aside.getByRole('log')).toContainText('Fable');
    await expect(aside.getByRole('textbox')).toHaveValue('Una duda');
    await expectAccessible(page);
    await choose(page, 'Elegir otro…', 'Sonnet');
    await expect(aside.getByRole('combobox', { name: 'Modelo de Aparte' })).toHaveText('Sonnet');
    await aside.getByRole('textbox').press('Enter');
    await expect(aside.getByRole('log')).toContainText('Aquí estoy.');
    expect(claude.turns.at(-1).model).toContain('sonnet');
    await button(page, 'Cerrar Aparte').click();
  });

  await test.step('the wait for the reset can be called off, and when it ends the message goes by itself', async () => {
    claude.script({ refuse: 'usage-limit' });
    await send(page, 'Y un filtro');
    const resume = page.getByRole('button', { name: /^Reanudar al restablecerse \(.*\d:\d\d\)$/ });
    await resume.click();
    await expect(transcript(page)).toContainText('Seguirá por su cuenta');
    await expectAccessible(page);
    await button(page, 'Cancelar').click();
    await expect(resume).toBeVisible();

    claude.script('Con filtro.');
    // The scripted limit lasts an hour.
    await relevo.api().chats.update({ chatId: relevo.project.chatId, resumeAt: Date.now() });
    await expect(transcript(page)).toContainText('Con filtro.');
    await expect(composer(page)).toHaveValue('');
    expect(claude.turns.at(-1).model).toContain('haiku');
    expect(claude.turns.at(-1).text.split('Y un filtro')).toHaveLength(2);
  });
});

test('Codex with a provider of the user’s own asks where the code goes, and keeps a secret answer', async ({
  sandbox,
  codex,
  relevo,
}) => {
  const config = codexFile(sandbox, 'config.toml');
  const provider = `[model_providers.mine]\nname = "Mi servidor"\nbase_url = "${codex.url}/mine"\nhttp_headers = { x-provider = "mine" }`;
  sandbox.write(config, `model_provider = "mine"\n${readFileSync(config, 'utf8')}\n${provider}\n`);
  const page = await relevo.openProject({ agent: 'codex' });

  await test.step('nothing is sent before the answer, and then only to that provider', async () => {
    await expect(page.getByText('¿A dónde debe enviar Relevo tu código?')).toBeVisible();
    await send(page, 'Hola');
    await expect(page.getByRole('alert')).toHaveText('Elige antes un proveedor. No se ha enviado nada.');
    await expectAccessible(page);
    expect(codex.requests).toEqual([]);
    await button(page, 'Usar «Mi servidor»').click();
    await expect(page.getByText('¿A dónde debe enviar Relevo tu código?').or(page.getByRole('alert'))).toHaveCount(0);
    await expect(composer(page)).toHaveValue('Hola');
    await composer(page).press('Enter');
    await expect(transcript(page)).toContainText('Done.');
    expect(codex.turns).toMatchObject([{ headers: { 'x-provider': 'mine' } }]);
  });

  await test.step('a secret reaches the model, and neither the screen nor the export', async () => {
    const options = [{ label: 'No tengo', description: 'Seguir sin ella' }];
    const questions = [{ id: 'q', header: 'Clave', question: '¿Cuál es la clave?', isSecret: true, options }];
    codex.script([{ tool: 'request_user_input', input: { questions } }], 'Guardada.');
    await send(page, 'Conecta la base de datos');
    await expect(page.getByLabel('Otra respuesta')).toHaveAttribute('type', 'password');
    await page.getByLabel('Otra respuesta').fill('membrillo');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expect(transcript(page)).toContainText(/••••••.*Guardada\./s);
    expect(codex.turns.at(-1).latest).toContain('membrillo');
    const { text } = await relevo.api().chats.export({ chatId: relevo.project.chatId });
    expect(text + (await page.content())).not.toContain('membrillo');
  });
});
