import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { BUILD } from './support/built-app.ts';
import { desktopCommand } from './support/clients.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { descendantsOf, stillRunning } from './support/processes.ts';

test('the page is confined: no Node, no foreign script, no navigation, no permission', async ({ relevo, sandbox }) => {
  const page = await relevo.open();
  const { electron } = relevo;
  await expect(page.getByText('Tus agentes')).toBeVisible();
  await expectAccessible(page);

  const preferences = await electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });

  await test.step('an inline script does not run', async () => {
    await page.evaluate(() =>
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' })),
    );
    await expect.poll(() => relevo.problems).toEqual([expect.stringContaining('script-src')]);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    relevo.problems.length = 0;
  });

  await test.step('only notifications and writing to the clipboard are allowed', async () => {
    const states = await page.evaluate(() => {
      const names = ['notifications', 'clipboard-write', 'clipboard-read', 'geolocation', 'camera'];
      return Promise.all(names.map(async (name) => (await navigator.permissions.query({ name })).state));
    });
    expect(states).toEqual(['granted', 'granted', 'denied', 'denied', 'denied']);
  });

  await test.step('another page, even with the preload, cannot reach the core', async () => {
    const delivered = await electron.evaluate(
      async ({ BrowserWindow, ipcMain }, preload) => {
        const heard = new Promise((resolve) => ipcMain.once('relevo:connect', resolve));
        const [real] = ipcMain.listeners('relevo:connect');
        ipcMain.removeListener('relevo:connect', real);
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL(
          'data:text/html,<script>postMessage("relevo:connect", "*", [new MessageChannel().port1])</script>',
        );
        const event = await heard;
        let started = false;
        event.ports[0].start = () => (started = true);
        real(event);
        await new Promise((resolve) => setImmediate(resolve));
        ipcMain.on('relevo:connect', real);
        other.destroy();
        return started;
      },
      join(BUILD, 'main/preload.cjs'),
    );
    expect(delivered).toBe(false);
  });

  await test.step('web and mail links go to the browser, and no other goes anywhere', async () => {
    await electron.evaluate(({ shell }) => {
      globalThis.opened = [];
      shell.openExternal = async (url) => void globalThis.opened.push(url);
    });
    await page.evaluate((file) => {
      for (const url of [file, 'relevo://app/other', 'ssh://example.invalid', 'mailto:a@example.invalid'])
        window.open(url);
      location.href = 'https://example.invalid/';
    }, `file://${sandbox.home}`);
    await expect
      .poll(() => electron.evaluate(() => globalThis.opened))
      .toEqual(['mailto:a@example.invalid', 'https://example.invalid/']);
    const urls = await electron.evaluate(({ webContents }) =>
      webContents.getAllWebContents().map((each) => each.getURL()),
    );
    expect(urls).toEqual(['relevo://app/']);
  });
});

test('there is one window for a data folder, with a menu in the user’s language and its last size', async ({
  relevo,
  sandbox,
}) => {
  const page = await relevo.open({ language: 'en' });
  const menus = () => relevo.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label));
  const onWindow = (method, ...args) =>
    relevo.electron.evaluate(
      ({ BrowserWindow }, [name, values]) => BrowserWindow.getAllWindows()[0][name](...values),
      [method, args],
    );

  expect(await menus()).toContain('Edit');
  await page.getByRole('combobox', { name: 'Language' }).click();
  await page.getByRole('option', { name: 'Español' }).click();
  await expect.poll(menus).toContain('Edición');

  await test.step('a second start, or a notification’s click, brings the window back', async () => {
    await onWindow('hide');
    const { executablePath, args, ...options } = desktopCommand(sandbox, 'en');
    await execa(executablePath, args, { ...options, extendEnv: false });
    await expect.poll(() => onWindow('isVisible')).toBe(true);

    await onWindow('hide');
    await page.evaluate(() => postMessage('relevo:focus', location.origin));
    await expect.poll(() => onWindow('isVisible')).toBe(true);
  });

  await test.step('the wizard takes its folder from the native picker', async () => {
    await relevo.electron.evaluate(({ dialog }, folder) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
    }, sandbox.project);
    await page.getByRole('button', { name: 'Adoptar una carpeta' }).click();
    await page.getByRole('button', { name: 'Examinar…' }).click();
    await expect(page.getByRole('textbox', { name: 'Carpeta' })).toHaveValue(sandbox.project);
  });

  expect(await onWindow('getMinimumSize')).toEqual([900, 600]);
  await onWindow('setSize', 1000, 700);
  await expect.poll(() => onWindow('getSize')).toEqual([1000, 700]);
  await relevo.restart();
  expect(await onWindow('getSize')).toEqual([1000, 700]);
  await expect.poll(menus).toContain('Edición');
  expect(statSync(join(sandbox.data, 'desktop')).mode & 0o777).toBe(0o700);
  expect(existsSync(join(sandbox.home, '.config/Relevo'))).toBe(false);
});

test('from a launcher, an agent’s commands get the login shell’s PATH, and quitting ends them', async ({
  relevo,
  sandbox,
  claude,
}) => {
  const tool = sandbox.write(join(sandbox.home, 'tools/my-tool'), '#!/bin/sh\necho "my tool ran"\n');
  chmodSync(tool, 0o755);
  // Claude Code reads bash's and zsh's own files for itself, so the folder goes where only Relevo's question finds it.
  const shell = sandbox.write(
    join(sandbox.bin, 'login-sh'),
    '#!/bin/sh\necho Welcome\nPATH="$HOME/tools:$PATH" exec sh -c "$4"\n',
  );
  chmodSync(shell, 0o755);
  sandbox.env.SHELL = shell;
  claude.script([{ run: 'my-tool' }], { moves: [{ say: 'Un momento' }], cut: 'hang' });

  const { chatId } = await relevo.addProject({ team: 'quick' });
  await relevo.api().chats.update({ chatId, mode: 'all' });
  const page = await relevo.open();
  const composer = page.getByLabel('Mensaje', { exact: true });
  await composer.fill('Usa mi herramienta');
  await composer.press('Enter');
  await expect.poll(() => claude.turns[1]?.toolResults.join()).toContain('my tool ran');

  const children = descendantsOf(relevo.electron.process().pid);
  expect(children.map(({ command }) => command).join('\n')).toContain('claude');
  await relevo.quit();
  await expect.poll(() => stillRunning(children)).toEqual([]);
});
