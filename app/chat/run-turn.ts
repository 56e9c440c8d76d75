import { agentName } from '#shared/agents.ts';
import type { TurnOutcome } from '../agents/agent.ts';
import { forgetLocalSession } from '../agents/local/history.ts';
import type { Services } from '../services.ts';
import type { Chat } from './chat.ts';
import { digestFailure } from './failure.ts';
import { sessionFor, type Task, type TurnPlan } from './turn-plan.ts';
import { Turn } from './turn.ts';

interface TurnResult {
  status: TurnOutcome['status'];
  handedOff: boolean;
}

/** What a chat holds from the start of a turn, so that a kill leaves it as a failure would. */
export function unanswered(role: string, { origin, text, attachments }: Task): Chat['state']['failed'] {
  return { role, ...((origin === 'message' || origin === 'resent') && { message: { text, attachments } }) };
}

/** One role's turn, from its divider to its last entry. However it ends, nothing in the transcript is left open. */
export async function runTurn(
  services: Services,
  chat: Chat,
  plan: TurnPlan,
  stop: AbortSignal,
  mayRestart = true,
): Promise<TurnResult> {
  const turn = new Turn(services, chat, plan, stop);
  const outcome = await turn.run();
  if (outcome.status === 'done' || (outcome.status === 'stopped' && turn.wasHeard)) chat.update({ failed: undefined });
  if (outcome.status !== 'failed') return { status: outcome.status, handedOff: turn.handedOff };

  const { role, route, selection, session, task } = plan;
  const { kind, notice } = outcome.failure;
  if (kind === 'session-lost' && session.options.resume && !turn.reachedModel) {
    await forgetConversation(services, chat, session.key);
    turn.withdraw();
    chat.transcript.notice({ code: 'sessionLost', agent: agentName(route.agent) }, 'warning');
    return runTurn(
      services,
      chat,
      { ...plan, session: await sessionFor(services, chat, role, route) },
      stop,
      mayRestart,
    );
  }
  // An idle agent may have died too recently for us to know. It never got the message, so a new one is given it.
  if (kind === 'crashed' && mayRestart && !turn.wasHeard && !turn.reachedModel && !stop.aborted) {
    turn.withdraw();
    return runTurn(services, chat, { ...plan, session: await sessionFor(services, chat, role, route) }, stop, false);
  }
  // One message that is too long for the window says nothing against the conversation before it.
  if (kind === 'context-overflow' && notice?.code !== 'messageExceedsWindow') {
    const token = chat.state.conversations[session.key]?.resume;
    await forgetConversation(services, chat, session.key);
    if (token) services.background(forgetLocalSession(services.home, token));
  }

  const about = { role: { id: role.id, name: role.name }, agent: route.agent, model: selection.model };
  chat.atomically(() => {
    chat.transcript.append(digestFailure(services, outcome.failure, about));
    // An agent drops a message that failed from its history, so it is the user's to send again.
    chat.update({ failed: turn.reachedModel ? { role: role.id } : unanswered(role.id, task) });
  });
  return { status: 'failed', handedOff: turn.handedOff };
}

/** Its successor is given the packet, as another agent would be, until one of its turns has reached the model. */
async function forgetConversation(services: Services, chat: Chat, key: string): Promise<void> {
  const { [key]: _ended, ...conversations } = chat.state.conversations;
  const { last } = chat.state;
  chat.update({ conversations, last: last?.conversation === key ? { ...last, conversation: '' } : last });
  await services.sessions.close(chat.id, key);
}
