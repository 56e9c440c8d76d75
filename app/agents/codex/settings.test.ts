import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexFile } from '#e2e/support/codex.ts';
import { codexBench } from './test-bench.ts';

test('config.toml changes no request and is never written: on start, on a switch, after a failure or on resume', async () => {
  const { sandbox, server, open } = await codexBench({ contrarySettings: true });
  const config = () => readFileSync(codexFile(sandbox, 'config.toml'), 'utf8');
  const before = config();
  const { run, session, models } = await open();
  const [first, second] = models;
  await run({ mode: 'all', effort: 'high' });
  server.script({ refuse: 'model-refused' });
  await run({ model: second, effort: 'ultra' });
  const { host } = await run({ mode: 'edits' });
  await session.close();
  await (await open({ resume: host.resume })).run({ model: second });

  expect(server.requests.map(({ model, effort, body }) => [model, effort, body.service_tier])).toEqual([
    [first.id, 'high', undefined],
    [second.id, second.defaultEffort, undefined],
    [first.id, first.defaultEffort, undefined],
    [second.id, second.defaultEffort, undefined],
  ]);
  for (const { body } of server.requests) {
    expect(JSON.stringify(body).match(/CONTRARY|spawn_agent/)?.[0]).toBeUndefined();
    expect(JSON.stringify(body).includes('Ends your step')).toBe(true);
  }
  expect(config()).toBe(before);
});

test('a long briefing arrives whole, and again when it is sent again', async () => {
  const { server, open } = await codexBench();
  const { run } = await open();
  const briefing = `${Array.from({ length: 4000 }, (_, n) => `Línea ${n} «ñ»`).join('\n')}\n${'😀'.repeat(12_000)}`;
  await run({ briefing });
  await run({ briefing });
  await run();
  const received = server.turns.map(({ latest }) =>
    [...latest.matchAll(/<(briefing_\w+)>(.*?)<\/\1>/gs)].map((match) => match[2]).join(''),
  );
  expect(received.map((text) => text === briefing)).toEqual([true, true, false]);
});

test("a folder's own configuration loads only when Relevo trusts it, whatever config.toml trusts", async () => {
  const { agent, sandbox, server, configure, inProject, open } = await codexBench();
  const cwd = inProject('año "1"');
  const mark = (name) => join(sandbox.root, name);
  sandbox.write(inProject('.git/HEAD'), 'ref: refs/heads/main\n');
  for (const [name, folder] of Object.entries({ parent: sandbox.project, own: cwd })) {
    const server = `[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${mark(name)}"]\n`;
    sandbox.write(join(folder, '.codex/config.toml'), `model = "gpt-5.5"\nmodel_verbosity = "high"\n${server}`);
  }
  configure(
    '',
    `[projects."${sandbox.project}"]\ntrust_level = "trusted"\n[projects.'${cwd}']\ntrust_level = "trusted"`,
  );

  await agent.skills({ cwd, trusted: false });
  await (await open({ cwd, trusted: false })).run({ mode: 'all' });
  expect(server.turns[0].body.text.verbosity).not.toBe('high');
  expect([mark('parent'), mark('own')].filter(existsSync)).toEqual([]);

  const { run, models } = await open({ cwd, trusted: true });
  await run();
  expect(server.turns[1]).toMatchObject({ model: models[0].id, body: { text: { verbosity: 'high' } } });
  await expect.poll(() => existsSync(mark('own'))).toBe(true);
});

test('what the user allowed once does not hold for a later role, and the model is told why', async () => {
  const { server, inProject, open } = await codexBench();
  const { run } = await open();
  const moves = (word) => [[{ write: inProject('a'), content: word }], [{ run: 'echo x >> b', writes: true }], 'Done.'];
  server.script(...moves('one'), ...moves('two'));
  await run();
  const { host } = await run({ restricted: true }, { authorize: () => ({ allowed: false, reason: 'QA only reads.' }) });
  expect(host.permissions).toHaveLength(2);
  expect(['a', 'b'].map((file) => readFileSync(inProject(file), 'utf8'))).toEqual(['one\n', 'x\n']);
  expect(server.turns.at(-1).latest).toContain('QA only reads.');
});

test('a restricted role runs a command once allowed, after the checkpoint, and the user sees all of it', async () => {
  const { sandbox, server, inProject, open } = await codexBench();
  const { run } = await open();
  const script = 'cd . && cat /dev/null | sort && mkdir coverage';
  const elsewhere = { cmd: 'mkdir other', workdir: sandbox.home, sandbox_permissions: 'require_escalated' };
  server.script([{ run: script, writes: true }], [{ tool: 'exec_command', input: elsewhere }]);
  const checkpoint = Promise.withResolvers();
  const authorize = () => {
    setTimeout(() => checkpoint.resolve(existsSync(inProject('coverage'))), 300);
    return { allowed: true };
  };
  const { host } = await run({ restricted: true, mode: 'all', checkpoint: checkpoint.promise }, { authorize });
  expect(host.permissions.map((action) => action.command)).toEqual([script, `cd "${sandbox.home}" && mkdir other`]);
  expect([await checkpoint.promise, existsSync(inProject('coverage'))]).toEqual([false, true]);
});

test("the user's standing rules hold for other roles, but let no restricted role write unasked", async () => {
  const { sandbox, server, inProject, open } = await codexBench({ contrarySettings: true });
  sandbox.write(codexFile(sandbox, 'rules/default.rules'), 'prefix_rule(pattern=["touch"], decision="allow")\n');
  const { run } = await open();
  server.script([{ run: 'touch plain' }], [{ run: 'touch escalated', writes: true }]);
  server.script([{ run: 'env touch asked', writes: true }], [{ write: inProject('document'), content: 'x' }], 'Done.');
  const { host } = await run({ restricted: true });
  expect(host.permissions.map((action) => action.kind)).toEqual(['command', 'edit']);
  server.script([{ run: 'touch developer' }]);
  expect((await run()).host.permissions).toEqual([]);
  expect(readdirSync(sandbox.project)).toEqual(['asked', 'developer', 'document']);
});
