import { setUpCodex } from '#e2e/support/codex.ts';
import { describeAgentContract } from '../contract-suite.ts';
import { createCodex } from './codex.ts';

describeAgentContract('Codex', async (sandbox) => {
  const server = await setUpCodex(sandbox, { contrarySettings: true });
  const agent = createCodex(
    { env: sandbox.env, home: sandbox.data, log: () => {} },
    { configuredPath: () => undefined, providerChoice: () => undefined },
  );
  return { agent, server, autoSendsDefaultEffort: true };
});
