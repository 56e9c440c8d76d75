import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpClaudeCode, signInToClaudeCode } from '#e2e/support/claude-code.ts';
import { ChatClient, startChat, startCore, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';

// Code and keys go only where the user sent them. `cloud` stands for any other company.
async function withTwoProviders(options = {}, settings = {}) {
  const sandbox = useSandbox();
  const cloud = await useServer(setUpLocalProvider(sandbox, { name: 'cloud' }));
  const local = await useServer(setUpLocalProvider(sandbox, { settings }));
  const chat = await startChat(sandbox, { agent: 'cloud', team: 'quick', ...options });
  return { sandbox, cloud, local, chat, api: chat.api, projectId: chat.projectId };
}

const rows = { developer: { agent: 'local', choices: {} } };
const keepsLocal = { name: 'Privado', roles: { developer: { agent: 'local', model: 'local-small' } } };

test('nothing stands in for a provider that was removed or has no key', async () => {
  const { cloud, chat, api } = await withTwoProviders({ rows }, { keyVariable: 'UNSET_KEY' });
  await expect(chat.post('Hola')).rejects.toThrow('should hold the key of local is not set');
  await api.providers.remove({ name: 'local' });
  await expect(chat.post('Hola')).rejects.toThrow('There is no provider called “local” here');
  expect(cloud.requests).toEqual([]);
});

test('a .relevo that vanishes stays in force, and discarding that change brings it back', async () => {
  const { sandbox, cloud, local, chat, api, projectId } = await withTwoProviders({ rows });
  rmSync(join(sandbox.project, '.relevo'), { recursive: true });
  await chat.say('Hola');
  expect([local.turns.length, cloud.turns.length]).toEqual([1, 0]);
  expect((await api.projects.get({ projectId })).heldChanges).toHaveLength(2);

  await api.projects.settleHeldChanges({ projectId, accept: false });
  expect(existsSync(join(sandbox.project, '.relevo/routes.json'))).toBe(true);
  expect((await api.projects.get({ projectId })).heldChanges).toEqual([]);
});

test('a typo in a project file leaves the team and the table on screen as they were', async () => {
  const { sandbox, api, projectId } = await withTwoProviders({ rows });
  sandbox.write(join(sandbox.project, '.relevo/project.json'), '{ "team": ');
  expect(await api.projects.get({ projectId })).toMatchObject({
    team: { id: 'quick' },
    rows,
    problems: [{ code: 'fileMalformed' }],
  });
});

test('while the profiles file cannot be read, a chat that follows the active profile is refused', async () => {
  const { sandbox, cloud, chat, api } = await withTwoProviders();
  await api.profiles.save({ profile: keepsLocal });
  await api.profiles.activate({ name: 'privado' });
  await chat.closeCore();
  sandbox.write(join(sandbox.data, 'profiles.json'), '{ "active": "Privado", }');

  const reopened = await ChatClient.open(startCore(sandbox).api, chat.chatId);
  await expect(reopened.post('Hola')).rejects.toThrow('profiles.json is not valid');
  expect(cloud.requests).toEqual([]);
});

test('an active starting profile does not move to an agent that signs in later', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox, { account: 'signed-out' }));
  const local = await useServer(setUpLocalProvider(sandbox));
  const chat = await startChat(sandbox, { agent: 'local' });
  await chat.api.profiles.activate({ name: 'economical' });
  signInToClaudeCode(sandbox, 'max');
  await chat.api.app.refreshAgents({});
  await chat.say('Hola');

  expect(local.turns).toMatchObject([{ model: 'local-large', effort: 'low' }]);
  expect(claude.requests).toEqual([]);
});

test('a profile’s orchestrator is its chat’s alone, and «Todo por defecto» takes it off too', async () => {
  const { chat, api, projectId } = await withTwoProviders();
  const { chatId } = chat;
  await api.profiles.save({ profile: { ...keepsLocal, orchestrator: keepsLocal.roles.developer } });
  await api.profiles.apply({ chatId, name: 'Privado' });
  await api.chats.update({ chatId, topBar: { agent: 'local', model: 'local-large' } });
  const agentsIn = async (chatId) => (await api.routing.effective({ projectId, chatId })).map(({ agent }) => agent);
  expect([await agentsIn(chatId), await agentsIn(undefined)]).toEqual([
    ['local', 'local'],
    ['cloud', 'cloud'],
  ]);

  await api.routing.reset({ chatId });
  expect(await agentsIn(chatId)).toEqual(['cloud', 'cloud']);
});

test('a stored key does not follow its provider to another server', async () => {
  const sandbox = useSandbox();
  const [first, second] = [
    await useServer(setUpLocalProvider(sandbox, { register: false })),
    await useServer(setUpLocalProvider(sandbox, { register: false })),
  ];
  const keychain = () => ({ encrypt: btoa, decrypt: atob });
  const { api } = startCore(sandbox, { desktop: { keychain, pickFolder: async () => undefined } });
  await api.providers.save({ provider: { name: 'router', baseUrl: first.url }, key: 'key-for-the-first' });
  await api.providers.save({ provider: { name: 'router', baseUrl: second.url }, replaces: 'router' });

  const keysSeenBy = ({ otherCalls }) => [...new Set(otherCalls.map(({ headers }) => headers.authorization))];
  expect([keysSeenBy(first), keysSeenBy(second)]).toEqual([['Bearer key-for-the-first'], [undefined]]);
});

test('a draft that another model answered is refused, saying so', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  const { api, projectId } = await startChat(sandbox);
  claude.script({ moves: [{ say: '---\nname: Designer\n---\nDraw.' }], model: 'claude-haiku-5-5' });
  const draft = api.teams.draftRole({
    projectId,
    description: 'A designer',
    selection: { agent: 'claude', model: 'opus' },
  });

  await expect(draft).rejects.toThrow('but claude-haiku-5-5 answered');
  expect(await api.usage.report({ projectId, groupBy: 'model' })).toMatchObject([{ label: 'claude-haiku-5-5' }]);
});
