import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { ChatClient, startCore, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';

// What each released format looked like. A folder here is never edited: a new format gets a new one.
const FIXTURES = join(import.meta.dirname, 'fixtures');

const reversed = (text) => text.split('').toReversed().join('');

test.each(readdirSync(FIXTURES))('every file of %s opens whole, and its chat goes on', async (version) => {
  const sandbox = useSandbox();
  const server = await useServer(setUpLocalProvider(sandbox, { register: false, key: 'fixture-key' }));
  for (const name of readdirSync(join(FIXTURES, version), { recursive: true })) {
    const file = join(FIXTURES, version, name);
    if (!statSync(file).isFile()) continue;
    const text = readFileSync(file, 'utf8').replaceAll('{project}', sandbox.project).replaceAll('{server}', server.url);
    sandbox.write(join(sandbox.root, name), text);
  }
  const database = new DatabaseSync(join(sandbox.data, 'relevo.db'));
  database.exec(readFileSync(join(sandbox.data, 'relevo.sql'), 'utf8'));
  database.close();
  const { api } = startCore(sandbox, { desktop: { keychain: () => ({ decrypt: reversed }) } });

  const app = await api.app.get({ inspect: 'to-list' });
  expect(app).toMatchObject({
    problems: [],
    preferences: { language: 'es', theme: 'dark' },
    providers: [{ name: 'local', contextWindow: 64_000, hasStoredKey: true }],
    activeProfile: 'Económico',
    projects: [{ name: 'Garza' }],
  });
  const chat = await ChatClient.open(api, app.preferences.lastChat);
  expect(await api.projects.get({ projectId: chat.projectId })).toMatchObject({
    problems: [],
    trusted: true,
    team: { name: 'Studio' },
    check: { command: 'true', approved: true },
  });
  expect(chat.view).toMatchObject({
    profile: { name: 'Económico', source: 'pin' },
    routes: [
      { role: 'designer', model: 'local-small', effort: 'high' },
      { role: 'developer', model: 'local-large', effort: 'low' },
    ],
    flow: { goal: 'Count herons' },
    prompt: { kind: 'gate', document: 'docs/sprints/01/screens.md' },
  });
  expect(chat.view.totalTokens).toBeGreaterThan(0);
  expect(chat.entries.map(({ kind }) => kind)).toEqual([
    'user',
    'turn',
    'thinking',
    'text',
    'tool',
    'handoff',
    'changes',
  ]);
  expect(await api.chats.search({ query: 'garzas ano' })).toHaveLength(1);

  await chat.decide();
  expect(server.turns[0].text).toMatch(/Cuenta las garzas[^]*Drawing the heron\.[^]*Summary by Diseñadora\nOne screen/);
  expect(server.turns[0].latest).toContain('## Files changed in this sprint\n- docs/sprints/01/screens.md');
});
