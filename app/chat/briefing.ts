import { agentName } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { PIN_FILE } from '../projects/config-files.ts';
import type { Services } from '../services.ts';
import { asideBriefing } from './aside-briefing.ts';
import { stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { packetFor } from './packet.ts';
import type { TurnPlan } from './turn-plan.ts';

export interface Briefing {
  /** Unseen by the user, unless a relay note shows it. */
  text: string;
  /** Set when the turn changes role or agent. */
  note?: Notice;
  /** In «Aparte»: how much of the main chat this covers. */
  seenUpTo?: number;
}

/** What the role must be told before this turn, given what its conversation has already seen. */
export function briefingFor(services: Services, chat: Chat, plan: TurnPlan, folder: string | undefined): Briefing {
  const { role, route, session, task } = plan;
  const { last, conversations, notes } = chat.state;
  const conversation = conversations[session.key];
  if (chat.row.parentId) {
    const { text, upTo } = asideBriefing(services.chats.get(chat.row.parentId), conversation?.seenUpTo ?? 0);
    return { text, seenUpTo: upTo };
  }

  const untold = notes
    .filter(({ told }) => !told.includes(session.key))
    .map(({ text }) => `## Since your last turn\n${text}`);
  const sawLastTurn = last?.conversation === session.key && conversation?.resume !== undefined;
  const goesOn = last ? sawLastTurn && last.role === role.id : true;
  const takesOver = task.origin === 'kickoff' || (chat.flow.phase === 'ready' && stepRole(chat).id === role.id);
  if (goesOn && !takesOver) return { text: untold.join('\n\n') };

  const names = { agent: agentName(route.agent), role: role.name };
  const code = sawLastTurn || !last ? 'relaySameSession' : conversation?.resume ? 'relayResumed' : 'relayNewSession';
  return { text: [packetFor(services, chat, folder, sawLastTurn), ...untold].join('\n\n'), note: { code, ...names } };
}

/** Every substitution in this turn's route, and what makes the route less sure than it looks. */
export function routeWarnings({ agents }: Services, chat: Chat, { route }: TurnPlan): Notice[] {
  const brokenPin = chat.state.profile === undefined ? chat.project.config.problems.get(PIN_FILE) : undefined;
  const warnings: (Notice | false | undefined)[] = [
    ...route.notices,
    agents.status(route.agent).modelsStale && { code: 'modelsStale', agent: agentName(route.agent) },
    brokenPin && { code: 'pinSkipped' },
    brokenPin,
  ];
  return warnings.filter((warning) => typeof warning === 'object');
}
