import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openScriptedChat } from '#e2e/support/local-chat.ts';
import { forgetLocalSession } from './history.ts';

const DONE = { status: 'done' };
const lastBody = ({ server }) => server.turns.at(-1).body;
const roles = (chat) => lastBody(chat).messages.map(({ role }) => role);
const historyFile = ({ sandbox }, host) => join(sandbox.data, 'local-sessions', `${host.resume}.json`);
const events = (...chunks) => ({
  status: 200,
  headers: { 'content-type': 'text/event-stream' },
  body: chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''),
});
const halfCall = (text) => ({
  choices: [
    {
      delta: { tool_calls: [{ index: 0, id: 'half', function: { name: 'write', arguments: text } }] },
      finish_reason: 'length',
    },
  ],
});

describe('what each server is sent', () => {
  test.each([
    [
      'llama.cpp',
      { reasoning_effort: 'high', chat_template_kwargs: { reasoning_effort: 'high', enable_thinking: true } },
      { chat_template_kwargs: { enable_thinking: true } },
    ],
    ['ollama', { reasoning_effort: 'high' }, {}],
    ['openrouter', { reasoning: { effort: 'high' } }, {}],
    ['gemini', { reasoning_effort: 'high' }, {}],
  ])(
    '%s gets the effort as given, none for auto, and the thinking switch only if it has one',
    async (shape, high, auto) => {
      const chat = await openScriptedChat({ shape, settings: { thinking: true } });
      await chat.run({ effort: 'high' });
      await chat.run({ effort: 'auto' });
      const sent = chat.server.turns.map(({ body }) =>
        Object.fromEntries(Object.entries(body).filter(([name]) => /reason|think|kwargs/.test(name))),
      );
      expect(sent).toEqual([high, auto]);
    },
  );

  test.each([
    ['llama.cpp', { reasoning_content: 'Let me see.' }],
    ['ollama', { reasoning: 'Let me see.' }],
    [
      'openrouter',
      { reasoning: 'Let me see.', reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Let me see.' }] },
    ],
  ])('%s gets its thinking back in the field that it came in', async (shape, fields) => {
    const chat = await openScriptedChat({ shape });
    chat.server.script([{ think: 'Let me see.' }, { read: '.' }]);
    await chat.run();
    expect(lastBody(chat).messages[2]).toEqual({
      role: 'assistant',
      content: null,
      tool_calls: expect.any(Array),
      ...fields,
    });
  });

  test("Gemini's signatures come back, also after a restart", async () => {
    const chat = await openScriptedChat({ shape: 'gemini' });
    chat.server.script([{ read: '.' }, { run: 'true' }]);
    await chat.run();
    await chat.reopen();
    await chat.run();
    const signatures = lastBody(chat).messages[2].tool_calls.map((call) => call.extra_content.google.thought_signature);
    expect(signatures).toEqual(['signature-of-call_1', 'signature-of-call_2']);
  });

  test("one system message holds AGENTS.md, the skills and the role; an untrusted project's skills stay out", async () => {
    const chat = await openScriptedChat();
    const { home, project, write } = chat.sandbox;
    write(join(project, 'agents.md'), '\uFEFFUse tabs.\r\n');
    write(join(project, '.agents/skills/deploy/SKILL.md'), '---\nname: deploy\ndescription: Ships it\n---\nPush.');
    const file = write(
      join(home, '.agents/skills/rev/skill.md'),
      '\uFEFF---\r\nname: review\r\ndescription: Revisión\r\n---\r\nLook twice.',
    );
    expect(await chat.agent.skills({ cwd: project, trusted: true })).toEqual([
      { name: 'deploy', description: 'Ships it' },
      { name: 'review', description: 'Revisión' },
    ]);
    await chat.reopen({ trusted: false });
    chat.server.script([{ read: file }]);
    await chat.run({ skill: 'review', text: 'main.ts' });
    expect(roles(chat)).toEqual(['system', 'user', 'assistant', 'tool']);
    const [system, user, , result] = lastBody(chat).messages.map(({ content }) => content);
    expect(system).toMatch(/\nUse tabs\.\n[^]*- review .*Revisión[^]*You are the developer\.$/);
    expect([system.includes('deploy'), user, result]).toEqual([
      false,
      expect.stringMatching(/Look twice\.\n\nmain\.ts$/),
      expect.stringContaining('Look twice.'),
    ]);
    expect((await chat.run({ skill: 'deploy' })).host.notices).toEqual([
      { code: 'localSkillMissing', skill: 'deploy' },
    ]);
  });
});

describe('a model that lacks something', () => {
  test.each([
    ['llama.cpp', 'modelHasNoVision'],
    ['plain', 'modelVisionUnknown'],
  ])('on %s an image is held back, with a notice', async (shape, code) => {
    const chat = await openScriptedChat({ shape, models: [{ id: 'vision-model' }] });
    const path = chat.sandbox.write(join(chat.sandbox.root, 'a.png'), 'pixels');
    const { outcome, host } = await chat.run({ images: [{ path, mediaType: 'image/png' }] });
    expect([outcome, host.notices, chat.server.turns[0].imageCount]).toMatchObject([DONE, [{ code }], 0]);
  });

  test('without tools it chats, is told the earlier calls in words, and says so once', async () => {
    const chat = await openScriptedChat({ models: [{ id: 'able' }, { id: 'chatty', tools: false }] });
    chat.server.script([{ run: 'echo heron' }]);
    await chat.run();
    const model = chat.status.models[1];
    const turns = [await chat.run({ model }), await chat.run({ model })];
    expect(turns.map(({ host }) => host.notices)).toEqual([[{ code: 'modelHasNoTools', model: 'chatty' }], []]);
    expect([lastBody(chat).tools, roles(chat)]).toEqual([
      undefined,
      ['system', 'user', 'assistant', 'user', 'assistant', 'user'],
    ]);
    expect(chat.server.turns.at(-1).text).toContain('heron');
  });

  test('a server that refuses tools is asked again without them', async () => {
    const chat = await openScriptedChat({ shape: 'plain' });
    chat.server.script({ status: 400, body: { message: '"auto" tool choice requires --enable-auto-tool-choice' } });
    const { outcome, host } = await chat.run();
    expect([outcome, host.notices[0].code, lastBody(chat).tools]).toEqual([DONE, 'modelHasNoTools', undefined]);
  });

  test('another model that answers is named, but a dated snapshot is the same model', async () => {
    const chat = await openScriptedChat();
    chat.server.script(...['local-large-2026-01-02', 'other'].map((model) => ({ moves: [{ say: 'Hi.' }], model })));
    expect((await chat.run()).host.notices).toEqual([]);
    expect((await chat.run()).host.notices).toEqual([
      { code: 'modelDiffers', requested: 'local-large', answered: 'other' },
    ]);
  });
});

describe('a faulty server', () => {
  test.each([
    ['a web page', { status: 200, headers: { 'content-type': 'text/html' }, body: '<html>' }, 'serverSentHtml'],
    ['streams that keep ending early', events({ choices: [{ delta: { content: 'Half' } }] }), 'serverStreamCut'],
    ['an error in the stream', events({ error: { code: 402, message: 'No credit' } }), 'serverError'],
    ['half a tool call', events(halfCall('{"path": "a.txt", "cont')), 'modelHalfToolCall'],
    ['a tool call cut before its arguments', events(halfCall('')), 'modelHalfToolCall'],
    ['an empty answer', [], 'modelSaidNothing'],
  ])('%s fails clearly, and the message sent again arrives once and alone', async (_what, reply, code) => {
    const chat = await openScriptedChat();
    chat.server.respond = () => reply;
    expect((await chat.run({ text: 'Build it.' })).outcome).toMatchObject({ failure: { notice: { code } } });
    chat.server.respond = () => 'Built.';
    expect((await chat.run({ text: 'Build it.' })).outcome).toEqual(DONE);
    expect(lastBody(chat).messages.slice(1)).toEqual([{ role: 'user', content: 'Build it.' }]);
  });

  test('after an outage, other words still follow the failed message and its packet', async () => {
    const chat = await openScriptedChat();
    chat.server.script({ refuse: 'outage' }, { refuse: 'outage' });
    await chat.run({ briefing: 'The packet.', text: 'Build it.' });
    await chat.run({ text: 'Build it.' });
    await chat.run({ text: 'Try again.' });
    expect(lastBody(chat).messages.slice(1)).toEqual([
      { role: 'user', content: 'The packet.\n\nBuild it.\n\nTry again.' },
    ]);
  });

  test('a model that repeats one call is stopped', async () => {
    const chat = await openScriptedChat();
    chat.server.respond = () => [{ read: '.' }];
    expect((await chat.run()).outcome).toMatchObject({ failure: { notice: { code: 'modelRepeatsItself' } } });
  });
});

describe('the window', () => {
  test("is the least of the server's, the provider's and the process's", async () => {
    const windowWith = async (options) =>
      (await (await openScriptedChat(options)).run()).host.eventsOf('context')[0].window;
    expect(await windowWith({ contextLimit: 50_000, settings: { contextWindow: 40_000 } })).toMatchObject({
      tokens: 40_000,
      source: 'limit',
      announced: 128_000,
      reserved: { output: 8000, margin: 2000, tools: expect.any(Number) },
    });
    expect(await windowWith({ contextLimit: 30_000, settings: { contextWindow: 40_000 } })).toMatchObject({
      tokens: 30_000,
    });
    expect(await windowWith({ shape: 'plain' })).toMatchObject({ tokens: 45_000, source: 'fallback' });
  });

  test('never fills: a long turn is summarised in time, and keeps its request and role', async () => {
    const chat = await openScriptedChat({ contextLimit: 6000 });
    chat.server.respond = ({ kind }) => (kind === 'compaction' ? 'The summary.' : 'Done.');
    chat.server.script(...Array.from({ length: 12 }, (_, index) => [{ run: `seq ${index} 600` }]));
    const { outcome, host } = await chat.run({ text: 'Count the herons.' });
    expect([outcome, host.text, host.notices[0]]).toEqual([DONE, 'Done.', { code: 'compacted' }]);
    expect(
      Math.max(...chat.server.requests.map(({ text, body }) => (text + JSON.stringify(body.tools)).length / 4)),
    ).toBeLessThan(6000);
    expect(chat.server.turns.at(-1).text).toMatch(
      /You are the developer\.[^]*The summary\.[^]*Count the herons\.[^]*seq 11 600/,
    );
  });

  test('a history far over the window of the next model is summarised whole, in pieces that fit', async () => {
    const chat = await openScriptedChat({
      models: [
        { id: 'large', window: 128_000 },
        { id: 'small', window: 4000 },
      ],
    });
    await chat.run({ text: `FIRST ${'word '.repeat(10_000)} LAST` });
    expect((await chat.run({ model: chat.status.models[1] })).outcome).toEqual(DONE);
    const pieces = chat.server.requests.filter(({ kind }) => kind === 'compaction').map(({ text }) => text);
    expect(pieces.join()).toMatch(/FIRST[^]*LAST/);
    expect(Math.max(...pieces.map((piece) => piece.length / 4))).toBeLessThan(4000);
  });

  test("the server's own overflow is met by summarising and asking again", async () => {
    const chat = await openScriptedChat({ shape: 'plain' });
    await chat.run();
    chat.server.script({ refuse: 'context-overflow' });
    const { outcome, host } = await chat.run();
    expect([outcome, host.notices]).toEqual([DONE, [{ code: 'compacted' }]]);
  });

  test('a message that cannot fit is refused unsent, and costs the history nothing', async () => {
    const chat = await openScriptedChat({ shape: 'ollama', models: [{ id: 'small', window: 4096 }] });
    expect((await chat.run({ text: 'First.' })).host.notices).toMatchObject([
      { code: 'ollamaWindowSmall', tokens: 4096 },
    ]);
    expect((await chat.run({ text: 'word '.repeat(5000) })).outcome).toMatchObject({
      failure: { notice: { code: 'messageExceedsWindow' } },
    });
    await chat.run({ text: 'Third.' });
    expect(chat.server.requests).toHaveLength(2);
    expect(
      lastBody(chat)
        .messages.slice(1)
        .map(({ content }) => content),
    ).toEqual(['First.', 'Done.', 'Third.']);
  });
});

describe('what is stored', () => {
  test('the key reaches the server as a header, and nothing else', async () => {
    const key = 'sk-0123456789abcdef';
    const chat = await openScriptedChat({ key, settings: { keyVariable: 'MY_KEY' } });
    chat.sandbox.env.A_COPY = `Bearer ${key}`;
    const path = chat.sandbox.write(join(chat.sandbox.project, '.env'), `KEY=${key}\nPORT=1\n`);
    chat.server.script(
      [{ run: 'env > env.txt; cat .env' }, { read: path }, { write: path, content: 'KEY=[hidden API key]\nPORT=2\n' }],
      { status: 400, body: { error: { message: `Bad request with ${key}` } } },
    );
    const { outcome, host } = await chat.run();
    const commandEnv = readFileSync(join(chat.sandbox.project, 'env.txt'), 'utf8');
    const seen = [
      outcome,
      host.events,
      host.permissions,
      chat.log,
      chat.server.turns.map(({ body }) => body),
      commandEnv,
    ];
    expect(JSON.stringify(seen) + readFileSync(historyFile(chat, host), 'utf8')).not.toContain(key);
    expect([outcome.failure.detail, commandEnv]).toEqual([
      'Bad request with [hidden API key]',
      expect.stringContaining('PATH='),
    ]);
    expect(chat.server.turns[0].headers.authorization).toBe(`Bearer ${key}`);
    expect(readFileSync(path, 'utf8')).toBe(`KEY=${key}\nPORT=2\n`);
  });

  test('a history is private and can be forgotten, and a one-off job leaves none', async () => {
    const chat = await openScriptedChat();
    const { host } = await chat.run();
    expect(statSync(historyFile(chat, host)).mode & 0o777).toBe(0o600);
    const neighbour = chat.sandbox.write(join(chat.sandbox.data, 'providers.json'), '{}');
    await forgetLocalSession(chat.sandbox.data, '../providers');
    await forgetLocalSession(chat.sandbox.data, host.resume);
    await chat.reopen({ resume: undefined, ephemeral: true });
    expect((await chat.run()).host.resume).toBeUndefined();
    expect([readdirSync(join(chat.sandbox.data, 'local-sessions')), existsSync(neighbour)]).toEqual([[], true]);
  });

  test('a history of version 1 resumes', async () => {
    const chat = await openScriptedChat();
    const stored = readFileSync(join(import.meta.dirname, 'fixtures/history-1.json'), 'utf8');
    chat.sandbox.write(historyFile(chat, { resume: 'stored' }), stored);
    await chat.reopen({ resume: 'stored' });
    await chat.run();
    expect(chat.server.turns[0].text).toMatch(
      /They chose tabs\.[^]*Read the notes\.[^]*The heron\.[^]*It is about a heron\./,
    );
  });

  test.each([
    ['{"version":1,"entr', { kind: 'session-lost' }],
    ['{"version":2}', { kind: 'other', notice: { code: 'localHistoryTooNew' } }],
  ])('the history %s is reported and left as it is', async (stored, failure) => {
    const chat = await openScriptedChat();
    const file = historyFile(chat, (await chat.run()).host);
    writeFileSync(file, stored);
    await chat.reopen();
    expect([(await chat.run()).outcome, readFileSync(file, 'utf8')]).toMatchObject([{ failure }, stored]);
  });
});
