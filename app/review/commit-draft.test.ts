import { expect, test } from 'vitest';
import { startChat, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';
import { numberedLines, testRepository } from '../git/test-folder.ts';

const handOff = (summary) => [{ handoff: { summary } }];
const change = (line, path) => [{ run: `sed -i '${line}s/const/let/' ${path}` }];

async function start(files, team = 'quick') {
  const sandbox = useSandbox();
  const server = await useServer(setUpLocalProvider(sandbox));
  const folder = testRepository(sandbox, files);
  const chat = await startChat(sandbox, { team, agent: 'local' });
  const { api, chatId } = chat;
  await api.chats.update({ chatId, mode: 'all', unattended: true });
  return {
    server,
    folder,
    chat,
    draft: () => api.review.draftCommit({ chatId }),
    work: (text, ...replies) => (server.script(...replies), chat.say(text)),
    async comment(...replies) {
      server.script(...replies);
      await api.review.comment({ chatId, path: 'a.ts', side: 'new', line: 1, quote: 'let', text: 'Not so' });
      await api.review.sendComments({ chatId, role: 'developer', language: 'es' });
    },
  };
}

test('only what the chat alone changed since the last commit is its own', async () => {
  const lines = numberedLines(20);
  const files = { before: lines, after: lines, own: lines, reverted: lines, '.gitattributes': 'crlf eol=crlf\n' };
  const { folder, draft, work } = await start({ ...files, crlf: lines.replaceAll('\n', '\r\n'), run: '' });
  const append = (path) => folder.write({ [path]: `${folder.read(path)}mine\n` });
  append('before');
  folder.git('add', 'before');
  await work('One', change(1, 'before after own reverted crlf; echo new > new; chmod +x run'), 'Done.');
  await work('Two', change(9, 'own'), 'Done.');
  // Taking out a line of its own leaves nothing to commit, though the earlier turns do.
  await work('Debug', [{ run: 'echo debug | tee -a own >> after' }], 'Done.');
  await work('Tidy', [{ run: `sed -i '$d' own after` }], 'Done.');
  append('after');
  folder.write({ reverted: `${lines}mine\n` });
  expect(await draft()).toMatchObject({ own: ['crlf', 'new', 'own', 'run'], mixed: ['after', 'before'] });

  folder.commitAll();
  for (const path of ['before', 'after', 'own', 'new']) append(path);
  expect(await draft()).toMatchObject({ message: '', own: [], mixed: [] });
  await work('Three', change(5, 'own reverted'), 'Done.');
  expect(await draft()).toMatchObject({ message: 'Three', own: ['reverted'], mixed: ['own'] });

  // The user commits their own line, and leaves the chat's.
  const both = folder.read('own');
  folder.write({ own: `${folder.git('show', 'HEAD:own')}\nmine\n` });
  folder.git('commit', '-m', 'Mine', 'own');
  folder.write({ own: both });
  expect(await draft()).toMatchObject({ own: ['own', 'reverted'], mixed: [] });
});

test('the message is drafted from the work since the last commit, and never from line comments', async () => {
  const { folder, chat, draft, work, comment } = await start({ 'a.ts': numberedLines(20) });
  const message = async () => (await chat.idle(), (await draft()).message.split('\n\n'));
  await work('Add a basket', change(1, 'a.ts'), handOff('Basket added'), handOff('Basket works'));
  await comment(change(5, 'a.ts'), handOff('Renamed the total'), handOff('Still works'));
  expect(await message()).toEqual(['Add a basket', 'Basket added', 'Basket works', 'Renamed the total', 'Still works']);

  folder.commitAll();
  await comment(change(9, 'a.ts'), handOff('Rounded the total'), handOff('Rounds well'));
  expect(await message()).toEqual(['Rounded the total', 'Rounds well']);
  folder.commitAll();
  await work('Fix the footer', change(13, 'a.ts'), 'Done.');
  expect(await message()).toEqual(['Fix the footer']);
  folder.commitAll();
  await work('Something unrelated', change(17, 'a.ts'), 'Done.');
  expect(await message()).toEqual(['Something unrelated']);
});

test.each(['finished', 'in QA’s hands'])(
  'comments on a sprint that is %s go through the check and QA',
  async (when) => {
    const { server, folder, chat, work, comment } = await start({ 'a.ts': numberedLines(9) }, 'sprint');
    await chat.api.projects.update({ projectId: chat.projectId, check: 'true' });
    const step = (name) => [[{ write: folder.path(`docs/sprints/01/${name}.md`), content: name }], handOff(name)];
    const rework = [change(1, 'a.ts'), handOff('Fixed'), handOff('Checked again')];
    const steps = ['stories', 'design', 'implementation'].flatMap(step);
    const [review, approval] = step('review');
    if (when === 'finished') {
      await work('Add a basket', ...steps, review, approval);
      await comment(...rework);
    } else {
      await work('Add a basket', ...steps, review, async () => (await comment(...rework), 'Still looking.'));
    }
    await chat.idle();
    expect(chat.notices).toContain('El flujo pasa a Full Stack Developer, para atender tus comentarios.');
    expect(chat.of('check').map(({ status }) => status)).toEqual(['passed', 'passed']);
    expect(chat.of('handoff').slice(-2)).toMatchObject([{ summary: 'Fixed' }, { role: { id: 'qa' } }]);
    expect(chat.of('sprint').at(-1)).toMatchObject({ goal: 'Add a basket', folder: 'docs/sprints/01' });
    expect(server.turns.at(-1).latest).toContain('Summary by Full Stack Developer\nFixed');
  },
);
