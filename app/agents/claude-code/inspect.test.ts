import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createClaudeCode } from './claude-code.ts';
import type { Control } from './process.ts';
import { createBench } from './test-bench.ts';
import { readUsageWindows } from './usage.ts';

test.each([
  ['pro', 'ready', { kind: 'subscription', plan: 'Pro' }, ['fable'], []],
  ['max', 'ready', { kind: 'subscription', plan: 'Max' }, [], []],
  ['team', 'ready', { kind: 'subscription', plan: 'Team' }, [], ['planUnknown']],
  ['api-key', 'ready', { kind: 'api-key', source: 'ANTHROPIC_API_KEY' }, [], []],
  ['signed-out', 'signed-out', undefined, [], ['claudeSignedOut', 'planUnknown']],
] as const)('reads who pays and which models %s includes', async (account, state, billing, unavailable, notices) => {
  const { agent, server } = await createBench({ account });
  const status = await agent.inspect();
  expect([status.state, status.billing]).toEqual([state, billing]);
  expect(status.models.map((model) => model.name)).toEqual(['Fable', 'Opus', 'Sonnet', 'Haiku']);
  expect(status.models.filter((model) => model.unavailable).map((model) => model.id)).toEqual(unavailable);
  expect(status.notices.map((notice) => notice.code)).toEqual(notices);
  expect(server.requests).toEqual([]);
});

test('lists the real models despite contrary settings, and leaves no session behind', async () => {
  const { agent, sandbox } = await createBench({ contrarySettings: true });
  const { models, version } = await agent.inspect();
  expect(version).toMatch(/^\d+\.\d+\.\d+$/);
  for (const model of models) {
    expect(model.resolvedId).toMatch(new RegExp(`^claude-${model.id}-5`));
    expect(model.efforts).toEqual(['low', 'medium', 'high', 'xhigh', 'max']);
    expect(model.capabilities).toMatchObject({ window: { source: 'detected' }, vision: { source: 'unknown' } });
  }
  expect(models.filter((model) => model.isDefault).map((model) => model.id)).toEqual(['sonnet']);
  expect(existsSync(join(sandbox.home, '.claude/projects'))).toBe(false);
});

test('says so when a stray key replaces a subscription', async () => {
  const { agent, sandbox } = await createBench({ account: 'pro' });
  sandbox.env.ANTHROPIC_API_KEY = 'stray';
  expect(await agent.inspect()).toMatchObject({
    billing: { kind: 'api-key', replacesSubscription: true },
    notices: [{ code: 'claudeKeyReplacesPlan', source: 'ANTHROPIC_API_KEY' }],
  });
});

test('a Bedrock user keeps their mapping, and sees the id that results', async () => {
  const { agent, server, writeSettings } = await createBench({ account: 'signed-out' });
  const profile = 'eu.anthropic.claude-opus-5-6';
  writeSettings({
    env: {
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
      ANTHROPIC_BEDROCK_BASE_URL: server.url,
      AWS_REGION: 'eu-west-1',
      AWS_EC2_METADATA_DISABLED: 'true',
      ANTHROPIC_DEFAULT_OPUS_MODEL: profile,
    },
  });
  const status = await agent.inspect();
  expect(status).toMatchObject({ state: 'ready', billing: { kind: 'third-party', name: 'Amazon Bedrock' } });
  expect(status.models[1]).toMatchObject({ id: 'opus', resolvedId: profile });
});

test("reads the plan's usage windows from Claude Code's percentages", async () => {
  const rate_limits = { five_hour: { utilization: 25, resets_at: '2027-01-01T10:00:00Z' }, seven_day: null };
  const control = { usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET: async () => ({ rate_limits }) };
  expect(await readUsageWindows(control as unknown as Control)).toEqual([
    { id: 'five_hour', minutes: 300, used: 0.25, resetsAt: Date.UTC(2027, 0, 1, 10) },
  ]);
});

test.each([
  [undefined, 'missing', { code: 'claudeNotAtPath', path: expect.stringContaining('my claude') }],
  ['echo "2.1.99 (Claude Code)"', 'outdated', { code: 'claudeOutdated', version: '2.1.99' }],
  ['echo "Broken install" >&2; exit 3', 'unreachable', { detail: expect.stringContaining('Broken install') }],
])('a configured program that does `%s` is %s', async (script, state, notice) => {
  const { sandbox } = await createBench();
  const path = join(sandbox.root, 'my claude');
  if (script) chmodSync(sandbox.write(path, `#!/bin/sh\n${script}\n`), 0o755);
  const agent = createClaudeCode(
    { env: sandbox.env, home: sandbox.data, log: () => {} },
    { configuredPath: () => path },
  );
  expect(await agent.inspect()).toMatchObject({ state, notices: [notice] });
});
