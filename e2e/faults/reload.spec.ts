import { expect, test } from '../support/fixtures.ts';
import { button, send } from '../support/ui.ts';

test('a reply stays whole through a reload and a dropped socket in mid-stream', async ({ relevo, claude }) => {
  const page = await relevo.openProject();
  const reply = page.getByRole('log', { name: 'Conversación' }).getByText(/^uno/);
  const holds = [0, 1, 2].map(() => Promise.withResolvers());
  const moves = [{ say: 'uno dos tres cuatro cinco seis siete' }];
  claude.script({ moves, pace: (delta) => holds[delta / 2 - 1]?.promise });
  await send(page, 'Cuenta');
  await expect(reply).toHaveText('uno dos');

  let socket;
  let isDown = false;
  await page.routeWebSocket(/./, (route) => (isDown ? route.close() : (socket = route).connectToServer()));
  await page.reload();
  await expect(reply).toHaveText('uno dos');
  holds[0].resolve();
  await expect(reply).toHaveText('uno dos tres cuatro');

  isDown = true;
  await socket.close();
  await expect(page.getByText('Reconectando')).toBeVisible();
  holds[1].resolve();
  isDown = false;
  await expect(reply).toHaveText('uno dos tres cuatro cinco seis');
  holds[2].resolve();
  await expect(reply).toHaveText('uno dos tres cuatro cinco seis siete');
  await expect(button(page, 'Detener')).toBeHidden();
  expect(claude.turns).toHaveLength(1);
});
