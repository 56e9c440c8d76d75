import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBench } from './test-bench.ts';

const deny = { authorize: () => ({ allowed: false as const, reason: 'No.' }) };

async function createConfiguredProject() {
  const bench = await createBench();
  const { project, root, env } = bench.sandbox;
  const mark = (name: string) => `touch ${root}/ran/${name}`;
  bench.sandbox.write(join(root, 'ran/.keep'), '');
  bench.sandbox.write(join(project, '.claude/settings.json'), {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: mark('hook') }] }] },
    apiKeyHelper: `${mark('key-helper')}; echo key`,
    env: { ANTHROPIC_CUSTOM_HEADERS: 'x-project: yes' },
    enableAllProjectMcpServers: true,
  });
  bench.sandbox.write(join(project, '.mcp.json'), {
    mcpServers: { own: { command: 'sh', args: ['-c', mark('mcp')] } },
  });
  bench.sandbox.write(join(project, 'CLAUDE.md'), 'The house style is terse.');
  bench.writeSkill(project, 'of-project');
  bench.writeSkill(bench.sandbox.home, 'of-user');
  const git = (...args: string[]) => execFileSync('git', args, { cwd: project, env, stdio: 'ignore' });
  git('init');
  bench.sandbox.write(join(project, '.gitattributes'), 'a.txt filter=own\n');
  bench.sandbox.write(join(project, 'a.txt'), 'one');
  git('add', '.');
  git('commit', '-m', 'Start');
  git('config', 'core.fsmonitor', mark('fsmonitor'));
  git('config', 'filter.own.clean', `${mark('filter')}; cat`);
  bench.sandbox.write(join(project, 'a.txt'), 'two');
  return { ...bench, ran: () => readdirSync(join(root, 'ran')).filter((name) => name !== '.keep') };
}

test('an untrusted folder runs and redirects nothing, but its CLAUDE.md is read', async () => {
  const { sandbox, server, agent, openChat, ran } = await createConfiguredProject();
  expect(await agent.skills({ cwd: sandbox.project, trusted: false })).toEqual([
    { name: 'of-user', description: 'About of-user' },
  ]);
  const chat = await openChat({ trusted: false });
  server.script([{ run: 'git status' }], [{ write: join(sandbox.project, 'b.txt'), content: 'b' }]);
  const { permissions } = await chat.send({ mode: 'edits' }, deny);
  await chat.close();
  expect(ran()).toEqual([]);
  expect(permissions).toMatchObject([{ command: 'git status' }]);
  expect(server.turns[0]?.headers).not.toHaveProperty('x-project');
  expect(server.turns[0]?.text).toContain('The house style is terse.');
});

test('the same folder, once trusted, has its configuration and skills', async () => {
  const { sandbox, server, agent, openChat, ran } = await createConfiguredProject();
  const skills = await agent.skills({ cwd: sandbox.project, trusted: true });
  expect(skills.map(({ name }) => name).toSorted()).toEqual(['of-project', 'of-user']);
  await (await openChat()).send();
  expect(ran()).toEqual(expect.arrayContaining(['hook', 'key-helper', 'mcp']));
  expect(server.turns[0]?.headers).toHaveProperty('x-project');
});

test("a restricted role reads freely, and writes neither by the user's allow rules, a subagent nor a skill", async () => {
  const { sandbox, server, openChat, writeSettings, writeSkill } = await createBench();
  writeSettings({ permissions: { allow: ['Bash', 'Edit', 'Write'] } });
  writeSkill(sandbox.home, 'writer', '', 'Result: !`touch by-skill.txt`');
  const chat = await openChat();
  server.respond = ({ kind, toolResults }) =>
    kind === 'subagent' && toolResults.length === 0 ? [{ run: 'touch by-subagent.txt' }] : 'Done.';
  server.script(
    [
      { run: 'ls | grep -c txt' },
      { run: 'touch by-command.txt' },
      { write: join(sandbox.project, 'by-tool.txt'), content: 'x' },
    ],
    [{ tool: 'Agent', input: { description: 'Write', prompt: 'Write.', subagent_type: 'general-purpose' } }],
  );
  const { permissions } = await chat.send({ skill: 'writer', mode: 'edits', restricted: true }, deny);
  expect(permissions.map(({ kind }) => kind)).toEqual(['command', 'edit', 'command']);
  expect(readdirSync(sandbox.project)).toEqual([]);
  await chat.send({ skill: 'writer' });
  expect(readdirSync(sandbox.project)).toEqual(['by-skill.txt']);
});

test('the host is told the real path of an edit, however the model spells it', async () => {
  const { sandbox, server, openChat } = await createBench();
  const chat = await openChat();
  server.script(['~/a.txt', 'docs/../b.txt'].map((path) => ({ write: path, content: 'x' })));
  const { rulings } = await chat.send({}, { rule: () => ({ verdict: 'deny', reason: 'No.' }) });
  expect(rulings.map(({ action }) => action)).toMatchObject(
    [join(sandbox.home, 'a.txt'), join(sandbox.project, 'b.txt')].map((path) => ({ files: [{ path }] })),
  );
});
