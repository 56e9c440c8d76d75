import { expect, test } from 'vitest';
import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { setUpCodex } from '#e2e/support/codex.ts';
import { ChatClient, startChat, startCore, useSandbox, useServer } from '#e2e/support/core-client.ts';

test('nothing is counted twice across model switches and resumes, and only the agent’s own cost is shown', async () => {
  const sandbox = useSandbox();
  const servers = [await useServer(setUpClaudeCode(sandbox, { account: 'max' })), await useServer(setUpCodex(sandbox))];
  for (const server of servers)
    server.respond = () => ({ moves: [{ say: 'Done.' }], usage: { input: 1000, output: 50 } });
  const first = await startChat(sandbox, { team: 'quick', rows: { qa: { agent: 'codex', choices: {} } } });
  const { projectId, chatId } = first;
  const both = async (chat) => {
    await chat.say('=1+1, "quoted"');
    await chat.say('And you?', 'qa');
  };
  await both(first);
  await first.api.routing.setRow({ projectId, role: 'developer', model: 'opus' });
  await both(first);
  await first.closeCore();
  const { api } = startCore(sandbox);
  await both(await ChatClient.open(api, chatId));

  const report = (groupBy) => api.usage.report({ projectId, chatId, groupBy });
  const byRole = Object.fromEntries((await report('role')).map((row) => [row.role, row]));
  expect(byRole).toMatchObject({
    developer: { turns: 3, input: 3000, output: 150, costIsEquivalent: true },
    qa: { turns: 3, input: 3000, output: 150, cost: undefined },
  });
  const [afterResume, beforeResume] = (await report('turn')).filter(({ role }) => role === 'developer');
  expect(beforeResume.cost).toBeGreaterThan(0);
  expect(afterResume.cost).toBeCloseTo(beforeResume.cost, 8);
  expect((await report('model')).map(({ turns }) => turns)).toEqual([3, 2, 1]);
  expect(await report('sprint')).toMatchObject([{ turns: 6, costIsPartial: true }]);

  const lines = (await api.usage.export({ projectId })).text.trim().split('\r\n');
  expect(lines).toHaveLength(7);
  expect(lines[1]).toMatch(
    /Z,"'=1\+1, ""quoted""",1,Full Stack Developer,claude,claude-sonnet.*,1000,50,0,0,[\d.]+,api-equivalent$/,
  );
});
