import { expect, test } from 'vitest';
import { startChat, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';

test("a provider's model reads an attachment that is too long to paste, and only in its own chat", async () => {
  const sandbox = useSandbox();
  const server = await useServer(setUpLocalProvider(sandbox));
  const chat = await startChat(sandbox, { agent: 'local' });
  const { api, chatId, projectId } = chat;
  const base64 = Buffer.from(`The first line\n${'filler\n'.repeat(20_000)}`).toString('base64');
  const attachment = await api.composer.attach({ chatId, name: 'long.log', mediaType: 'text/plain', base64 });

  let path = '';
  server.script(({ latest }) => {
    path = /It is at (\S+)/.exec(latest)[1];
    return [{ read: path }];
  }, 'Read.');
  await api.composer.send({ chatId, text: 'Look', attachments: [attachment] });
  await expect.poll(() => server.turns[1]?.toolResults[0]).toMatch(/^The first line\nfiller/);

  server.script([{ read: path }], 'Refused.');
  await api.composer.send({ ...(await api.chats.create({ projectId })), text: 'Look' });
  await expect.poll(() => server.turns[3]?.toolResults[0]).toContain('is outside the project');
});
