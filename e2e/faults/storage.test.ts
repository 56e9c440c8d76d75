import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { execaSync } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { startChat, startCore, useSandbox } from '../support/core-client.ts';
import { useAgent } from './agents.ts';
import { draftOf, startApp } from './app.ts';

const NO_STORAGE = 'Relevo no puede usar su base de datos';

/** Streams a few words, calls `fault` once they show, and then sends more than any turn would wait for. */
function faultMidStream(chat, fault) {
  const pace = async (index) => {
    if (index === 3) await chat.until(() => chat.of('text').at(-1)?.text === 'One two three ').then(fault);
    if (index > 3) await new Promise((resolve) => setTimeout(resolve, 20));
  };
  return { moves: [{ say: `One two three ${'more '.repeat(5000)}` }], pace };
}

// A limit on the size of the app's files fails its writes as a full disk does, and can be lifted again.
test.runIf(process.platform === 'linux').each(['claude', 'local'])(
  'a full disk stops a turn on %s and says so, and with room again nothing shown is lost',
  async (agent) => {
    const sandbox = useSandbox();
    const server = await useAgent(sandbox, agent);
    // The limit also raises a signal, which a full disk does not.
    sandbox.env.NODE_OPTIONS = `--import=${sandbox.write(join(sandbox.root, 'deaf.mjs'), "process.on('SIGXFSZ', () => {})")}`;
    const app = await startApp(sandbox);
    const limitFiles = (bytes) => execaSync('prlimit', [`--pid=${app.server.pid}`, `--fsize=${bytes}:`]);
    const { projectId } = await app.api.projects.add({ folder: sandbox.project, agent, gitInit: true });
    const saveProfile = (name) => app.api.profiles.save({ profile: { name, roles: {} } });
    await saveProfile('First');
    const { chatId } = await app.api.chats.create({ projectId });
    const chat = await app.open(chatId);
    server.script(faultMidStream(chat, () => chat.post('Queued').then(() => limitFiles(1))));
    await chat.post('Build the heron');
    await chat.until(() => !chat.view.running && chat.notices.join().includes(NO_STORAGE));
    const shown = chat.of('text')[0].text;

    const reopened = await app.open(chatId);
    expect([reopened.view.runningElsewhere, reopened.of('text')[0].text]).toEqual([false, shown]);
    expect(reopened.notices).toEqual([expect.stringContaining(NO_STORAGE)]);
    await expect(chat.post('Go on')).rejects.toMatchObject({ data: { code: 'storageFailed' } });
    await expect(saveProfile('Second')).rejects.toMatchObject({ data: { code: 'fileUnwritable' } });
    expect(readFileSync(join(sandbox.data, 'profiles.json'), 'utf8')).toContain('First');

    limitFiles('unlimited');
    await chat.until(() => chat.view.status === 'needs-you');
    expect([chat.restored, await draftOf(chat)]).toEqual([['Queued'], 'Queued']);
    await chat.say('Go on');
    await app.server.stop('SIGKILL');
    const stored = await (await startApp(sandbox)).open(chatId);
    expect(stored.of('text').map(({ text }) => text)).toEqual([shown, 'Done.']);
    expect(stored.notices).toEqual([expect.stringContaining(NO_STORAGE)]);
  },
);

test('a database that another program locks stops the turn, and the next message works once it lets go', async () => {
  const sandbox = useSandbox();
  const server = await useAgent(sandbox, 'local');
  const chat = await startChat(sandbox, { agent: 'local' });
  const other = new DatabaseSync(join(sandbox.data, 'relevo.db'));
  onTestFinished(() => other.close());
  server.script(faultMidStream(chat, () => other.exec('BEGIN IMMEDIATE')));
  await chat.post('Build the heron');
  await chat.until(() => !chat.view.running && chat.notices.join().includes('database is locked'));
  const shown = chat.of('text')[0].text;

  other.exec('ROLLBACK');
  await chat.say('Go on');
  expect(chat.of('text').map(({ text, open }) => [text, open])).toEqual([
    [shown, undefined],
    ['Done.', undefined],
  ]);
  expect(chat.notices).toEqual([expect.stringContaining(NO_STORAGE)]);
});

test.each([
  ['preferences.json', (api) => api.app.setPreferences({ theme: 'dark' })],
  ['profiles.json', (api) => api.profiles.save({ profile: { name: 'Mine', roles: {} } })],
  ['providers.json', (api) => api.providers.save({ provider: { name: 'mine', baseUrl: 'http://127.0.0.1:1' } })],
])('%s, cut short or from a newer version, is named and never replaced', async (name, change) => {
  for (const [text, code] of [
    ['{ "version": 1, "th', 'fileMalformed'],
    ['', 'fileMalformed'],
    ['[]', 'contentInvalid'],
    ['{ "version": 2 }', 'newerFormat'],
  ]) {
    const sandbox = useSandbox();
    const file = sandbox.write(join(sandbox.data, name), text);
    const { api } = startCore(sandbox);
    expect((await api.app.get({})).problems).toMatchObject([{ code, file }]);
    await expect(change(api)).rejects.toMatchObject({ data: { code, file } });
    expect(readFileSync(file, 'utf8')).toBe(text);
  }
});
