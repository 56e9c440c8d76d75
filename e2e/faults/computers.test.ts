import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '#shared/limits.ts';
import { startChat, useSandbox } from '../support/core-client.ts';
import { AGENTS, useAgent } from './agents.ts';

test.each(AGENTS)(
  '%s works through spaces, accents and links, and after its project is moved or deleted',
  async (agent) => {
    const sandbox = useSandbox();
    const [real, link, moved] = ['Año de "prueba" $x', 'mi enlace', 'Otro año'].map((name) => join(sandbox.root, name));
    mkdirSync(real);
    symlinkSync(real, link);
    symlinkSync(sandbox.data, (sandbox.env.RELEVO_HOME = join(sandbox.root, 'Datos de María')));
    const server = await useAgent(sandbox, agent);
    const chat = await startChat({ ...sandbox, project: link }, { agent, gitInit: true });
    const { projectId } = chat;

    // The role's own document needs no permission, also when the model spells it through the link.
    server.script(
      [{ write: join(link, 'docs/sprints/01/stories.md'), content: 'Año\n' }],
      [{ handoff: { summary: 'Stories' } }],
    );
    await chat.say('Build the heron');
    expect(readFileSync(join(real, 'docs/sprints/01/stories.md'), 'utf8')).toBe('Año\n');
    expect([chat.view.prompt?.kind, chat.of('changes')[0]?.files, chat.of('permission')]).toEqual(['gate', 1, []]);

    renameSync(real, moved);
    await expect(chat.post('Go on')).rejects.toMatchObject({ data: { code: 'folderMissing' } });
    await chat.api.projects.update({ projectId, folder: moved });
    server.script([{ write: join(moved, 'docs/sprints/01/stories.md'), content: 'Moved\n' }], 'Moved.');
    await chat.say('Go on');
    expect(chat.of('text').at(-1)?.text, chat.notices.join()).toBe('Moved.');
    expect(server.turns.at(-1).text).toContain('Build the heron');

    server.script(() => (rmSync(moved, { recursive: true }), 'Gone.'));
    await chat.say('Again');
    await expect(chat.post('Once more')).rejects.toMatchObject({ data: { code: 'folderMissing' } });
    expect(existsSync(moved)).toBe(false);
    // Cloned again, it is another folder at the same path, and an idle agent is still standing in the old one.
    sandbox.write(join(moved, 'note.txt'), 'The new heron');
    await chat.api.chats.update({ chatId: chat.chatId, mode: 'all' });
    server.script([{ run: 'cat note.txt' }]);
    await chat.say('Read the note', 'developer');
    expect(server.turns.at(-1).latest, chat.notices.join()).toContain('The new heron');
  },
);

test.each(AGENTS)('of a 50 MB output on %s, the chat is sent no more than the limit', async (agent) => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, agent);
  const chat = await startChat(sandbox, { agent, team: 'quick' });
  await chat.api.chats.update({ chatId: chat.chatId, mode: 'all' });
  server.script([{ run: 'yes "a line of the log" | head -c 50000000' }]);
  await chat.say('Run it');
  expect(chat.of('tool')).toMatchObject([{ status: 'done', output: expect.stringContaining('a line of the log') }]);
  expect(JSON.stringify(chat.entries).length).toBeLessThan(LIMITS.toolOutputCharacters * 1.2);
  expect(chat.of('text').at(-1).text).toBe('Done.');
});

test('a message at the limit arrives whole, and one past it is refused unsent', async () => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, 'claude');
  const chat = await startChat(sandbox);
  const text = 'ñ'.padEnd(LIMITS.messageCharacters, ' heron');
  await expect(chat.post(`${text}!`)).rejects.toMatchObject({ data: { code: 'messageTooLong' } });
  await chat.say(text);
  expect(server.turns.map((request) => request.text.includes(text.trim()))).toEqual([true]);
  expect(chat.of('user')).toHaveLength(1);
});
