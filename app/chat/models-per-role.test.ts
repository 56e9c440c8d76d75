import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { bundledCodexModels, setUpCodex, signInToCodex } from '#e2e/support/codex.ts';
import { ChatClient, startChat, startCore, useSandbox, useServer } from '#e2e/support/core-client.ts';
import { setUpLocalProvider } from '#e2e/support/local-provider.ts';
import { noticeText } from '#shared/notices/notice.ts';

const contrarySettings = true;
const onCodex = { agent: 'codex', choices: {} };
const roleFile = (fields) => `---\nname: Full Stack Developer\n${fields}\n---\nBuild it.`;
const occurrences = (text, part) => text.split(part).length - 1;

test('on Pro, a team’s suggestion of Fable is sent as its alternative, with the notice, and Fable cannot be chosen', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox, { account: 'pro', contrarySettings }));
  sandbox.write(join(sandbox.project, '.relevo/roles/developer.md'), roleFile('model: fable'));
  const chat = await startChat(sandbox, { team: 'quick' });
  await chat.say('Hola');

  expect(claude.turns.map(({ model }) => model)).toEqual([expect.stringMatching(/^claude-opus-5/)]);
  expect(chat.notices).toEqual(['Fable no está disponible en tu plan; «Full Stack Developer» usará Opus.']);
  await expect(chat.api.routing.setRow({ projectId: chat.projectId, role: 'qa', model: 'fable' })).rejects.toThrow(
    'not available on your plan',
  );
});

test.each([
  ['claude', setUpClaudeCode],
  ['codex', setUpCodex],
])(
  'a model that %s refuses is not resent, keeps the text, and is unavailable until the app closes',
  async (agent, setUp) => {
    const sandbox = useSandbox();
    const server = await useServer(setUp(sandbox, { contrarySettings }));
    const chat = await startChat(sandbox, { agent });
    await chat.say('Hola');
    const refused = chat.view.active;
    server.respond = ({ model }) => (model === refused.resolvedModel ? { refuse: 'model-refused' } : 'Hecho.');
    await chat.say('Export the plums');

    const [card] = chat.of('failure');
    expect(chat.notices).toEqual([`“Product Owner” no puede usar ${refused.modelName} con tu plan.`]);
    expect(chat.restored).toEqual(['Export the plums']);
    expect(new Set(server.turns.map(({ model }) => model))).toEqual(new Set([refused.resolvedModel]));
    const unavailable = async (api) =>
      (await api.app.get({ inspect: 'always' })).agents.flatMap(({ models }) =>
        models.filter((model) => model.unavailable).map(({ id }) => id),
      );
    expect(await unavailable(chat.api)).toEqual([refused.model]);

    await chat.api.routing.setChoice({
      projectId: chat.projectId,
      role: 'product-owner',
      agent,
      model: card.alternative.id,
    });
    await chat.say('Export the plums');
    expect(server.turns.at(-1).model).toContain(card.alternative.id);
    expect(occurrences(server.turns.at(-1).text, 'Export the plums')).toBe(1);

    await chat.closeCore();
    expect(await unavailable(startCore(sandbox).api)).toEqual([]);
  },
);

test('a usage limit is not a refused model, and the other agent can go on with an ordinary handoff', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox, { account: 'max' }));
  const codex = await useServer(setUpCodex(sandbox));
  const chat = await startChat(sandbox);
  await chat.api.app.refreshAgents({});
  claude.script('What format?', { refuse: 'usage-limit' });
  await chat.say('Export orders');
  await chat.say('As CSV');
  expect(chat.of('failure')).toMatchObject([
    { failure: { kind: 'usage-limit', resetsAt: expect.any(Number) }, otherAgent: 'codex' },
  ]);
  expect(chat.view.active).toMatchObject({ model: 'sonnet', notices: [] });

  await chat.api.flow.retry({ chatId: chat.chatId, agent: 'codex' });
  await chat.idle();
  expect(codex.turns[0].text).toMatch(/Export orders[^]*What format\?[^]*As CSV/);
  expect(chat.notices.at(-1)).toContain('Ahora trabaja Codex (Product Owner).');
});

test('a chat that waits for a limit to end goes on by itself at that time', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox, { account: 'max' }));
  const chat = await startChat(sandbox);
  await (await chat.api.app.watch({})).next();
  claude.script({ refuse: 'usage-limit' }, 'Back again.');
  await chat.say('Export the plums');
  await chat.api.chats.update({ chatId: chat.chatId, resumeAt: Date.now() + 50 });

  await chat.until(() => chat.of('text').at(-1)?.text === 'Back again.');
  expect(occurrences(claude.turns.at(-1).text, 'Export the plums')).toBe(1);
});

test('the project’s agent answers for one that is signed out, and a sign-in outside the app is noticed at the next turn', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  const codex = await useServer(setUpCodex(sandbox, { account: 'signed-out' }));
  const chat = await startChat(sandbox, { team: 'quick', rows: { developer: onCodex } });
  await chat.say('Hola');

  const sentence = 'Codex no tiene la sesión iniciada. Este turno de Full Stack Developer lo responde Claude Code.';
  expect(chat.notices).toEqual([sentence]);
  expect(noticeText(chat.view.routes[0].notices[0], 'es')).toBe(sentence);
  signInToCodex(sandbox, 'api-key');
  await chat.say('¿Y ahora?');
  expect([claude.turns.length, codex.turns.length]).toEqual([1, 1]);
});

test('a licence without an agent gives it a stand-in, and one without role models locks the Agente column', async () => {
  const sandbox = useSandbox();
  await useServer(setUpClaudeCode(sandbox));
  const codex = await useServer(setUpCodex(sandbox));
  sandbox.write(join(sandbox.data, 'license.json'), { features: [], agents: ['Claude'] });
  const chat = await startChat(sandbox, { team: 'quick', rows: { developer: onCodex } });
  await chat.say('Hola');

  expect(chat.notices).toEqual([
    'Codex no está incluido en tu licencia. Este turno de Full Stack Developer lo responde Claude Code.',
  ]);
  expect(codex.requests).toEqual([]);
  await expect(chat.api.routing.setAgent({ projectId: chat.projectId, role: 'qa', agent: 'codex' })).rejects.toThrow(
    'licence',
  );
});

test('when Codex cannot give its models, the last known list is used and the chat says so', async () => {
  const sandbox = useSandbox();
  const codex = await useServer(setUpCodex(sandbox, { account: 'chatgpt', contrarySettings }));
  const only = bundledCodexModels(sandbox)[2].slug;
  codex.listModels([only]);
  const first = await startChat(sandbox, { agent: 'codex' });
  await first.api.app.refreshAgents({});
  await first.closeCore();

  codex.listModels('failing');
  const chat = await ChatClient.open(startCore(sandbox).api, first.chatId);
  await chat.say('Hola');
  expect(codex.turns.map(({ model }) => model)).toEqual([only]);
  expect(chat.notices).toContain('Codex no dio su lista de modelos. Se usa la última conocida.');
});

test('skills are checked per agent: installed ones are named to the role, and missing ones warn in the editor and the note', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  const codex = await useServer(setUpCodex(sandbox));
  sandbox.write(
    join(sandbox.home, '.claude/skills/invoices/SKILL.md'),
    '---\nname: invoices\ndescription: Invoices\n---\nRound half to even.',
  );
  sandbox.write(join(sandbox.project, '.relevo/roles/developer.md'), roleFile('skills: invoices'));
  const chat = await startChat(sandbox, { team: 'quick' });
  const ids = { chatId: chat.chatId };
  await chat.say('/invoices the March ones');
  expect(claude.turns[0].text).toContain('Use these skills where they apply: invoices.');
  expect(claude.turns[0].text).toContain('Round half to even.');
  expect(await chat.api.routing.skillWarnings(ids)).toEqual({});

  await chat.api.routing.setAgent({ projectId: chat.projectId, role: 'developer', agent: 'codex' });
  await chat.say('Sigue');
  const warning =
    'Las skills de «Full Stack Developer» no están instaladas para Codex. Puedes seguir; el rol trabajará sin ellas.';
  expect(noticeText((await chat.api.routing.skillWarnings(ids)).developer, 'es')).toBe(warning);
  expect(chat.of('relay')[0].warnings.map((notice) => noticeText(notice, 'es'))).toEqual([warning]);
  expect(codex.turns[0].text).not.toContain('Use these skills');
});

test('«Aparte» with a role uses that role’s model, knows the main chat, cannot write, and runs while the main turn does', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox, { contrarySettings }));
  const chat = await startChat(sandbox, {
    rows: { 'tech-lead': { choices: { claude: { model: 'opus', effort: 'low' } } } },
  });
  await chat.api.chats.update({ chatId: chat.chatId, mode: 'all' });
  const aside = await ChatClient.open(chat.api, (await chat.api.chats.openAside({ chatId: chat.chatId })).chatId);
  await chat.api.chats.update({ chatId: aside.chatId, talkTo: 'tech-lead' });
  const file = join(sandbox.project, 'docs/aside.md');
  claude.script(
    async () => {
      await aside.say('Is a quince needed?');
      return 'Main reply.';
    },
    [{ write: file, content: 'x' }],
    [{ run: `mkdir docs; touch ${file}` }],
    'No.',
  );
  await chat.say('Export the plums');
  await chat.say('Go on');

  expect(claude.turns[1]).toMatchObject({
    model: expect.stringMatching(/^claude-opus-5/),
    effort: 'low',
    text: expect.stringContaining('User: Export the plums'),
  });
  expect(existsSync(file)).toBe(false);
  expect(aside.of('permission')).toEqual([]);
  expect(claude.turns.at(-1).text).not.toContain('quince');
  expect(chat.of('text').map(({ text }) => text)).toEqual(['Main reply.', 'Done.']);
});

test.each([
  ['claude', setUpClaudeCode],
  ['codex', setUpCodex],
])('on %s, QA cannot edit code in any mode, and can still run the tests', async (agent, setUp) => {
  const sandbox = useSandbox();
  const server = await useServer(setUp(sandbox));
  const chat = await startChat(sandbox, { agent, team: 'quick' });
  await chat.api.chats.update({ chatId: chat.chatId, mode: 'all' });
  server.script(
    [{ write: join(sandbox.project, 'total.js'), content: 'x' }],
    [{ run: 'node -p 6*7 > report.txt', writes: true }],
    'Checked.',
  );
  await chat.say('Check it', 'qa');

  expect(existsSync(join(sandbox.project, 'total.js'))).toBe(false);
  expect(readFileSync(join(sandbox.project, 'report.txt'), 'utf8')).toBe('42\n');
  expect(chat.of('permission')).toEqual([]);
});

test('whatever is chosen, the screen and the request agree on agent, model and effort', async () => {
  const sandbox = useSandbox();
  const servers = {
    claude: await useServer(setUpClaudeCode(sandbox, { account: 'pro', contrarySettings })),
    codex: await useServer(setUpCodex(sandbox, { contrarySettings })),
    local: await useServer(setUpLocalProvider(sandbox)),
  };
  const chat = await startChat(sandbox, { team: 'quick' });
  const { api, chatId, projectId } = chat;
  const { agents } = await api.app.get({ inspect: 'always' });
  const route = fc
    .constantFrom(...agents)
    .chain(({ id, models }) =>
      fc.constantFrom(
        ...models
          .filter((model) => !model.unavailable)
          .slice(0, 3)
          .map((model) => ({ id, model })),
      ),
    )
    .chain(({ id, model }) =>
      fc.constantFrom('auto', ...model.efforts).map((effort) => ({ agent: id, model: model.id, effort })),
    );
  const role = fc.constantFrom('developer', 'qa');
  let profiles = 0;
  const saved = async (roles) => {
    const name = `Perfil ${++profiles}`;
    await api.profiles.save({ profile: { name, roles } });
    return name;
  };
  const changes = {
    row: (id, chosen) => api.routing.setRow({ projectId, role: id, ...chosen }),
    project: (id) => api.routing.setAgent({ projectId, role: id, agent: null }),
    topBar: (_id, chosen) => api.chats.update({ chatId, agent: chosen.agent, topBar: chosen }),
    bind: async (id, chosen) => api.profiles.apply({ chatId, name: await saved({ [id]: chosen }), rows: 'clear' }),
    pin: async (id, chosen) => api.profiles.pin({ projectId, name: await saved({ [id]: chosen }) }),
    unbind: () => api.profiles.apply({ chatId, name: null }),
    reset: () => api.routing.reset({ chatId }),
  };

  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(changes)),
    role,
    route,
    async (change, id, chosen) => {
      await changes[change](id, chosen);
      const shown = (await api.routing.effective({ projectId, chatId })).find((each) => each.role === id);
      const before = servers[shown.agent].turns.length;
      await chat.say('Hola', id);
      const { defaultEffort } = agents
        .find((each) => each.id === shown.agent)
        .models.find((each) => each.id === shown.model);
      const effort = shown.effort === 'auto' ? (shown.agent === 'codex' ? defaultEffort : undefined) : shown.effort;
      expect(servers[shown.agent].turns.slice(before)).toMatchObject([{ model: shown.resolvedModel, effort }]);
      expect(shown).toMatchObject(chat.view.routes.find((each) => each.role === id));
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 30, endOnFailure: true });
  expect(Object.values(servers).every(({ turns }) => turns.length > 0)).toBe(true);
});

test('while the providers file cannot be read, a local role’s turn is refused and goes to no other company', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  sandbox.write(join(sandbox.data, 'providers.json'), '{ "providers": [{ "name": "local" },] }');
  const chat = await startChat(sandbox, { team: 'quick', rows: { developer: { agent: 'local', choices: {} } } });

  await expect(chat.post('Hola')).rejects.toThrow('providers.json is not valid');
  expect(claude.requests).toEqual([]);
});

test('Proponer changes only the rows that run on Claude Code', async () => {
  const sandbox = useSandbox();
  await useServer(setUpClaudeCode(sandbox));
  await useServer(setUpCodex(sandbox));
  const { api, chatId, projectId } = await startChat(sandbox, { team: 'quick', rows: { developer: onCodex } });
  await api.routing.propose({ chatId });
  expect((await api.projects.get({ projectId })).rows).toEqual({
    developer: onCodex,
    qa: { choices: { claude: { model: 'sonnet' } } },
  });
});

test('after a handoff, questions and Stop go to the agent that has the turn', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  const codex = await useServer(setUpCodex(sandbox));
  const chat = await startChat(sandbox, { team: 'quick', rows: { qa: onCodex } });
  const { api, chatId } = chat;
  claude.script([{ handoff: { summary: 'built' } }]);
  codex.script([{ ask: [{ header: 'Fruit', text: 'Which?', options: [{ label: 'Plum' }, { label: 'Quince' }] }] }], {
    moves: [{ say: 'Thinking on' }],
    cut: 'hang',
  });
  await chat.post('Go');
  const { seq } = await chat.until(() => chat.of('question')[0]);
  await api.composer.answerQuestion({ chatId, seq, answers: [['Quince']] });
  await expect.poll(() => codex.turns[1]?.toolResults.join()).toContain('Quince');
  await api.composer.stop({ chatId });
  await chat.idle();

  expect(chat.notices.at(-1)).toBe('Detenido.');
  expect(claude.turns).toHaveLength(1);
});

test('Codex’s own settings do not change a role’s model in «Aparte», and neither does /model there', async () => {
  const sandbox = useSandbox();
  const codex = await useServer(setUpCodex(sandbox, { contrarySettings }));
  const choices = { codex: { model: 'gpt-5.5', effort: 'low' } };
  const { api, chatId } = await startChat(sandbox, { rows: { qa: { choices } } });
  const aside = await ChatClient.open(api, (await api.chats.openAside({ chatId })).chatId);
  await api.chats.update({ chatId: aside.chatId, agent: 'codex', talkTo: 'qa' });
  await aside.say('/effort high');
  await aside.say('Hola');

  expect(aside.of('command')).toMatchObject([{ failed: true }]);
  expect(codex.turns).toMatchObject([choices.codex]);
});
