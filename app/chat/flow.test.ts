import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { setUpCodex } from '#e2e/support/codex.ts';
import { ChatClient, startChat, startCore, useSandbox, useServer } from '#e2e/support/core-client.ts';

async function withClaude(options = {}) {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  const chat = await startChat(sandbox, options);
  const document = (name, sprint = '01') => join(sandbox.project, 'docs/sprints', sprint, name);
  return { sandbox, claude, chat, document, ids: { chatId: chat.chatId } };
}

const handoff = (summary, more = {}) => [{ handoff: { summary, ...more } }];

test('a greeting just gets an answer: no folder appears, and words alone never advance the step', async () => {
  const { sandbox, claude, chat } = await withClaude();
  claude.script('Hola. Handing off to the Tech Lead now.');
  await chat.say('Hola');

  expect(claude.turns[0].text).toContain('You are the Product Owner');
  expect(claude.turns[0].text).toContain('docs/sprints/01/stories.md');
  expect(existsSync(join(sandbox.project, 'docs'))).toBe(false);
  expect(chat.view).toMatchObject({ title: 'Hola', status: 'idle', flow: { step: 0, phase: 'working' } });
});

test('handoff is refused, saying what is missing, until the document exists and is not empty', async () => {
  const { claude, chat, document } = await withClaude();
  claude.script(
    handoff('early'),
    [{ write: document('stories.md'), content: ' \n' }],
    handoff('blank'),
    [{ write: document('stories.md'), content: '# S1\n' }],
    handoff('two stories', { goal: 'Export orders' }),
  );
  await chat.say('I want to export orders');

  expect(claude.turns[1].toolResults.join()).toContain('docs/sprints/01/stories.md does not exist or is empty');
  expect(claude.turns[3].toolResults.join()).toContain('does not exist or is empty');
  expect(chat.of('permission')).toEqual([]);
  expect(chat.of('handoff').map(({ summary }) => summary)).toEqual(['two stories']);
  expect(chat.view).toMatchObject({
    status: 'needs-you',
    prompt: { kind: 'gate', next: 'tech-lead' },
    flow: { goal: 'Export orders' },
  });
});

test('text typed at a gate goes to that role and never approves, and Approve pressed twice starts one turn', async () => {
  const { claude, chat, document, ids } = await withClaude();
  claude.script(
    [{ write: document('stories.md'), content: 'S1' }],
    handoff('stories'),
    'Glad you like it.',
    'Reading the stories.',
  );
  await chat.say('Export orders');
  await chat.say('ok, approved');
  expect(chat.view.prompt).toMatchObject({ kind: 'gate', role: 'product-owner' });

  const approve = () => chat.api.flow.decide({ ...ids, revision: chat.view.prompt.revision, decision: 'proceed' });
  await Promise.all([approve(), approve()]);
  await chat.idle();

  expect(chat.of('turn').map(({ role }) => role.id)).toEqual(['product-owner', 'product-owner', 'tech-lead']);
  expect(chat.of('user').map(({ text }) => text)).toEqual(['Export orders', 'ok, approved']);
  expect(claude.turns.at(-1).latest).toContain(chat.of('relay')[0].packet);
});

test('rework carries the findings, is capped at three rounds, and then the user is asked', async () => {
  const { claude, chat } = await withClaude({ team: 'quick' });
  for (let round = 1; round <= 4; round++)
    claude.script(handoff(`built ${round}`), handoff(`finding ${round}`, { outcome: 'rework' }));
  await chat.say('Fix the total');

  expect(claude.turns).toHaveLength(8);
  expect(claude.turns[2].latest).toContain('Rework asked for by QA\nfinding 1');
  expect(chat.view.prompt).toMatchObject({ kind: 'capped', rounds: 3 });

  claude.script(handoff('built 5'), handoff('all good'));
  await chat.decide('decline');
  expect(claude.turns[8].latest).toContain('finding 4');
  expect(chat.of('sprint')).toMatchObject([
    { goal: 'Fix the total', reworks: 4, steps: [{ summary: 'built 5' }, { summary: 'all good' }] },
  ]);
  expect(chat.view).toMatchObject({ active: { role: 'developer' }, flow: { sprint: 2, step: 0 }, status: 'idle' });
});

test('talking to another role leaves the flow where it is, and that role’s handoff is refused', async () => {
  const { claude, chat } = await withClaude({ team: 'quick' });
  claude.script(handoff('done'), 'Fine.');
  await chat.say('What would you test?', 'qa');

  expect(claude.turns[0].text).toContain('You are the QA');
  expect(claude.turns[1].toolResults.join()).toContain('The flow is not at your step');
  expect(chat.view.flow).toMatchObject({ step: 0, handoffs: [] });
});

test('a message queued during a turn holds the kickoff, and goes to the role that the user was watching', async () => {
  const { claude, chat } = await withClaude({ team: 'quick' });
  claude.script(async () => {
    await chat.post('Wait, what about taxes?');
    return handoff('built');
  }, 'Taxes are included.');
  await chat.say('Fix the total');

  expect(chat.of('turn').map(({ role }) => role.id)).toEqual(['developer', 'developer']);
  expect(claude.turns[1].latest).toContain('what about taxes?');
  expect(chat.view.prompt).toMatchObject({ kind: 'held', role: 'qa' });
  await chat.decide();
  expect(chat.of('turn').at(-1).role.id).toBe('qa');
});

test('«Pasar a» ends the step for a model that forgot the tool, once its document exists', async () => {
  const { sandbox, claude, chat, document, ids } = await withClaude();
  claude.script('The stories are ready.');
  await chat.say('Export orders');
  const pass = () => chat.api.flow.pass({ ...ids, revision: chat.view.flow.revision });
  await expect(pass()).rejects.toThrow('stories.md does not exist or is empty');

  sandbox.write(document('stories.md'), 'S1');
  await pass();
  await chat.idle();
  expect(claude.turns[1].latest).toContain('Summary by Product Owner\nThe stories are ready.');
  expect(chat.view.flow).toMatchObject({ step: 1, phase: 'working', folder: 'docs/sprints/01' });
});

test('a finished sprint is followed by the next number, and a greeting in another chat leaves no gap', async () => {
  const { claude, chat, document, ids } = await withClaude();
  claude.script([{ write: document('stories.md'), content: 'S1' }], 'Written.');
  await chat.say('Export orders');
  await chat.api.flow.finish(ids);
  const other = await ChatClient.open(chat.api, (await chat.api.chats.create({ projectId: chat.projectId })).chatId);
  await other.say('Hola');
  await chat.say('Now import them');

  expect(chat.of('sprint')[0].documents).toEqual(['docs/sprints/01/stories.md']);
  expect(claude.turns.at(-1).latest).toContain('docs/sprints/02/stories.md');
});

test('the budget pauses the flow before the next role, until the user goes past it', async () => {
  const { claude, chat, ids } = await withClaude({ team: 'quick' });
  await chat.api.chats.update({ ...ids, budget: 1000 });
  claude.script({ moves: handoff('built'), usage: { input: 900, output: 200 } }, handoff('good'));
  await chat.say('Fix the total');
  expect(chat.view.prompt).toMatchObject({ kind: 'budget', role: 'qa', spent: 1100, budget: 1000 });
  expect(claude.turns).toHaveLength(1);

  await chat.decide();
  expect(chat.of('sprint')).toHaveLength(1);
});

test('the verifier starts with a fresh context, and the explorer runs on the team’s Haiku', async () => {
  const { claude, chat } = await withClaude({ team: 'explore-work-verify' });
  claude.script(
    handoff('the map'),
    [{ say: 'A private musing.' }, { read: '/dev/null' }],
    [{ say: 'Changed it.' }, ...handoff('the change')],
    handoff('verified'),
  );
  await chat.api.chats.update({ chatId: chat.chatId, mode: 'all' });
  await chat.say('Rename the flag');

  const [explorer, worker, , verifier] = claude.turns;
  expect([explorer.model, worker.model]).toEqual([expect.stringContaining('haiku'), expect.stringContaining('sonnet')]);
  expect(verifier.text).toContain('the change');
  expect(verifier.text).not.toContain('A private musing');
  expect(chat.of('sprint')).toHaveLength(1);
});

test('each agent gets the packet that its note shows and none of the rest, and a restart resumes both sessions', async () => {
  const sandbox = useSandbox();
  const claude = await useServer(setUpClaudeCode(sandbox));
  const codex = await useServer(setUpCodex(sandbox));
  const chat = await startChat(sandbox, {
    team: 'quick',
    gitInit: true,
    rows: { qa: { agent: 'codex', choices: {} } },
  });
  await chat.api.chats.update({ chatId: chat.chatId, mode: 'edits' });
  claude.script(
    'Noted.',
    [{ write: join(sandbox.project, 'total.js'), content: 'x' }],
    [{ say: 'It is built.' }, ...handoff('built')],
    'Fixing it.',
  );
  codex.script([{ say: 'Off by one.' }, ...handoff('line 3', { outcome: 'rework' })], 'Sent back.');
  await chat.say('Fix the total');
  await chat.say('Just between us: the codeword is plum');

  expect(chat.notices).toEqual([
    'Ahora trabaja Codex (QA). Empieza una sesión nueva que parte de los documentos del sprint; no ve la conversación anterior.',
    'Vuelve Claude Code (Full Stack Developer). Retoma su sesión anterior, que no vio lo ocurrido desde entonces…',
  ]);
  const [toCodex, toClaude] = chat.of('relay').map(({ packet }) => packet);
  expect(toCodex).toMatch(/Fix the total[^]*built[^]*It is built\.[^]*- total\.js/);
  expect(codex.turns[0].text).toContain(toCodex);
  expect(codex.turns[0].text).not.toContain('plum');
  expect(claude.turns[3].latest).toContain(toClaude);
  expect(readFileSync(join(sandbox.project, 'total.js'), 'utf8')).toBe('x');

  await chat.closeCore();
  const reopened = await ChatClient.open(startCore(sandbox).api, chat.chatId);
  expect(reopened.entries).toEqual(chat.entries);
  await reopened.say('Still there?');
  await reopened.say('And you?', 'qa');
  expect(claude.turns.at(-1).text).toContain('plum');
  expect(codex.turns.at(-1).text).toContain('Off by one.');
});
