import { setUpClaudeCode } from '#e2e/support/claude-code.ts';
import { describeAgentContract } from '../contract-suite.ts';
import { createClaudeCode } from './claude-code.ts';

describeAgentContract('Claude Code, with contrary settings,', async (sandbox) => {
  const server = await setUpClaudeCode(sandbox, { contrarySettings: true });
  const environment = { env: sandbox.env, home: sandbox.data, log: () => {} };
  return { server, agent: createClaudeCode(environment, { configuredPath: () => undefined }) };
});
