import { setUpLocalProvider } from '#e2e/support/local-provider.ts';
import { describeAgentContract } from '../contract-suite.ts';
import { createLocalAgent } from './local-agent.ts';

describeAgentContract('A local provider', async (sandbox) => {
  const server = await setUpLocalProvider(sandbox, { register: false });
  const environment = { env: sandbox.env, home: sandbox.data, log: () => {} };
  const provider = { name: 'local', baseUrl: server.url };
  return { server, agent: createLocalAgent(environment, { provider, storedKey: () => undefined }) };
});
