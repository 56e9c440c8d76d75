import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { LIMITS } from '#shared/limits.ts';
import { socketUrl, startServer } from './support/built-app.ts';
import { expect, test } from './support/fixtures.ts';
import { descendantsOf, stillRunning } from './support/processes.ts';

/** Unlike `fetch`, it sends the path and the Host as they are given. */
async function statusOf(url, path, headers = {}) {
  const [response] = await once(request(url, { path, headers }).end(), 'response');
  return response.resume().statusCode;
}

function socketStatusOf(url, headers = {}) {
  const socket = new WebSocket(url, { headers });
  return new Promise((resolve) => {
    socket.on('unexpected-response', (_request, response) => resolve(response.resume().statusCode));
    socket.on('open', () => {
      socket.close();
      resolve(101);
    });
  });
}

/** What `ssh -L` does: another local port, whose bytes reach the server's. */
async function openTunnel(url) {
  const sockets = new Set();
  const tunnel = { target: url, url: '', cut: false };
  const listener = createServer((near) => {
    if (tunnel.cut) return near.destroy();
    const far = connect(Number(new URL(tunnel.target).port), '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => near.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening');
  tunnel.url = `http://localhost:${listener.address().port}/${new URL(url).search}`;
  return Object.assign(tunnel, {
    drop() {
      tunnel.cut = true;
      for (const socket of sockets) socket.destroy();
    },
  });
}

test('the server prints one address, and refuses a wrong token, Origin, Host or path', async ({ relevo }) => {
  const server = await relevo.server();
  const { origin, port } = new URL(server.url);
  const socket = socketUrl(server.url);

  expect({
    own: await socketStatusOf(socket, { origin }),
    noToken: await socketStatusOf(socket.replace(/\?.*/, ''), { origin }),
    wrongToken: await socketStatusOf(`${socket}0`, { origin }),
    otherSite: await socketStatusOf(socket, { origin: 'http://example.invalid' }),
    otherLocalPort: await socketStatusOf(socket, { origin: 'http://127.0.0.1:1' }),
    rebound: await socketStatusOf(socket, {
      host: `example.invalid:${port}`,
      origin: `http://example.invalid:${port}`,
    }),
    reboundPage: await statusOf(origin, '/', { host: `localhost.example.invalid:${port}` }),
  }).toEqual({
    own: 101,
    noToken: 401,
    wrongToken: 401,
    otherSite: 403,
    otherLocalPort: 403,
    rebound: 403,
    reboundPage: 403,
  });

  for (const path of [
    '/../main/cli.js',
    '/%2e%2e/main/cli.js',
    '/assets/..%2f..%2fmain/cli.js',
    '/assets',
    '//',
    '/%',
  ]) {
    expect(await statusOf(origin, path), path).toBe(404);
  }
  expect((await fetch(origin)).headers.get('content-security-policy')).toContain(
    "default-src 'none'; script-src 'self';",
  );

  const second = await relevo.cli(['serve', '--port', port]);
  expect(second).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringContaining(`Port ${port} cannot be used`),
  });

  const { stdout, stderr } = await server.stop();
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{48}$/);
  expect(stderr).toBe('');
});

test('through a tunnel, the page survives a reload and a dropped socket, and says when its link has expired', async ({
  relevo,
}) => {
  const page = await relevo.open();
  const tunnel = await openTunnel((await relevo.server()).url);
  const html = page.locator('html');
  const banner = page.getByText('Reconectando');

  await page.goto(tunnel.url);
  await expect(page.getByText('Tus agentes')).toBeVisible();
  expect(page.url()).not.toContain('token');
  await page.reload();
  await expect(page.getByText('Tus agentes')).toBeVisible();

  await test.step('a call fails at once while the socket is down', async () => {
    tunnel.drop();
    await expect(banner).toBeVisible();
    await page.getByRole('combobox', { name: 'Idioma' }).click();
    await page.getByRole('option', { name: 'English' }).click();
    await expect(page.getByText('No hay conexión con Relevo')).toBeVisible();
  });

  await test.step('what changed meanwhile shows once it is back', async () => {
    await relevo.api().app.setPreferences({ theme: 'dark' });
    await expect(html).not.toHaveAttribute('data-theme', 'dark');
    tunnel.cut = false;
    await expect(html).toHaveAttribute('data-theme', 'dark');
    await expect(banner).toBeHidden();
  });

  await test.step('a new server has a new token', async () => {
    await relevo.quit();
    tunnel.target = (await relevo.server()).url;
    await expect(page.getByText('El enlace de esta página ya no es válido')).toBeVisible();
  });
});

test('an attachment at the limit passes, and a message far past it ends only its own connection', async ({
  relevo,
}) => {
  const { chatId } = await relevo.addProject();
  const base64 = Buffer.alloc(LIMITS.attachmentBytes, 'a').toString('base64');
  const attached = await relevo.api().composer.attach({ chatId, name: 'big.txt', mediaType: 'text/plain', base64 });
  expect(attached.bytes).toBe(LIMITS.attachmentBytes);

  const socket = new WebSocket(socketUrl((await relevo.server()).url));
  await once(socket, 'open');
  socket.send(base64 + base64);
  expect((await once(socket, 'close'))[0]).toBe(1009);
  const read = await relevo.api().composer.readAttachment({ chatId, id: attached.id });
  expect(read.base64 === base64).toBe(true);
});

test('Ctrl+C in the middle of a turn ends the server and its agent', async ({ relevo, claude }) => {
  claude.script({ moves: [{ say: 'Un momento' }], cut: 'hang' });
  const { chatId } = await relevo.addProject();
  await relevo.api().composer.send({ chatId, text: 'Hola' });
  await expect.poll(() => claude.turns.length).toBe(1);
  const server = await relevo.server();
  const children = descendantsOf(server.pid);
  expect(children.map(({ command }) => command).join('\n')).toContain('claude');

  expect((await server.stop('SIGINT')).exitCode).toBe(0);
  await expect.poll(() => stillRunning(children)).toEqual([]);
});

test('with no display, `relevo` says so and serves the app', async ({ sandbox }) => {
  test.skip(process.platform !== 'linux', 'The other systems always have a display.');
  const server = await startServer(sandbox, [], { LANG: 'es_ES.UTF-8' });
  expect(await socketStatusOf(socketUrl(server.url))).toBe(101);
  expect((await server.stop()).stderr).toContain('No hay pantalla');
});

test('when Electron cannot start, `relevo` opens the browser at an address that works once', async ({ sandbox }) => {
  const opened = join(sandbox.root, 'opened');
  for (const opener of ['xdg-open', 'open']) {
    const script = `#!/bin/sh\necho "$1" > "${opened}.part" && mv "${opened}.part" "${opened}"\n`;
    chmodSync(sandbox.write(join(sandbox.bin, opener), script), 0o755);
  }
  const server = await startServer(sandbox, [], {
    DISPLAY: 'unused',
    ELECTRON_EXECUTABLE: join(sandbox.bin, 'absent'),
  });
  await expect.poll(() => existsSync(opened)).toBe(true);
  const address = readFileSync(opened, 'utf8').trim();

  expect(address).not.toContain(new URL(server.url).searchParams.get('token'));
  expect((await fetch(address)).url).toBe(server.url);
  expect((await fetch(address)).status).toBe(404);
  expect((await server.stop()).stderr).toContain('Electron could not open a window');
});
