import type { AgentStatus } from '#shared/agents.ts';
import { noticeOf } from '#shared/notices/notice.ts';
import type {
  Agent,
  AgentEnvironment,
  AgentSession,
  SessionOptions,
  TurnHost,
  TurnOutcome,
  TurnRequest,
} from '../agent.ts';
import { fail, failureOf } from './failure.ts';
import { listModels } from './models.ts';
import { ProviderLink, type LocalAgentOptions } from './provider-link.ts';

const INSPECTION_MS = 4000;

/** An OpenAI-compatible provider as an agent. It has no process: the tool loop runs in ours. */
export function createLocalAgent(environment: AgentEnvironment, options: LocalAgentOptions): Agent {
  const link = new ProviderLink(environment.env, options);
  return {
    id: options.provider.name,
    inspect: () => inspect(link),
    async skills(workspace) {
      const { findSkills } = await import('./skills.ts');
      return (await findSkills(workspace, environment.env)).map(({ name, description }) => ({ name, description }));
    },
    open: (sessionOptions) => openSession(environment, link, sessionOptions),
  };
}

async function inspect(link: ProviderLink): Promise<AgentStatus> {
  const { provider } = link;
  const status: AgentStatus = {
    id: provider.name,
    state: 'ready',
    billing: { kind: 'third-party', name: provider.name },
    models: listModels([], provider),
    notices: [],
  };
  try {
    const connection = link.connect(AbortSignal.timeout(INSPECTION_MS));
    status.location = connection.origin.url;
    const { server, models } = await link.discover(connection);
    status.models = listModels(models, provider, server);
    if (status.models.length === 0) throw fail('other', { code: 'serverHasNoModels', provider: provider.name });
    return status;
  } catch (error) {
    const { kind, notice = noticeOf(error) } = failureOf(error);
    return { ...status, state: kind === 'signed-out' ? 'signed-out' : 'unreachable', notices: [notice] };
  }
}

function openSession(environment: AgentEnvironment, link: ProviderLink, options: SessionOptions): AgentSession {
  // The AI SDK and the tools load only now, while the user types.
  const conversation = import('./conversation.ts').then(
    ({ Conversation }) => new Conversation(environment, link, options),
  );
  conversation.catch(() => {}); // The first turn reports it.
  const closing = new AbortController();
  let running: Promise<TurnOutcome> | undefined;
  let lost = false;

  async function run(turn: TurnRequest, host: TurnHost): Promise<TurnOutcome> {
    const signal = AbortSignal.any([turn.signal, closing.signal]);
    try {
      signal.throwIfAborted();
      await (await conversation).runTurn({ ...turn, signal }, host);
      return { status: 'done' };
    } catch (error) {
      if (signal.aborted) return { status: 'stopped' };
      const failure = failureOf(error);
      lost = failure.kind === 'session-lost';
      environment.log(`${link.provider.name}: the turn failed (${failure.kind}): ${failure.detail}`);
      return { status: 'failed', failure };
    }
  }

  return {
    get usable() {
      return !closing.signal.aborted && !lost;
    },
    // Loading a model ahead of time could push out of memory the one that another role is using.
    prepare() {},
    run: (turn, host) => (running = run(turn, host)),
    async close() {
      closing.abort();
      await running;
    },
  };
}
