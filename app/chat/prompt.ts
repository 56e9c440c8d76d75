import { CHECK_ROLE, currentStep } from '#shared/flow.ts';
import type { Prompt } from '#shared/views.ts';
import type { Services } from '../services.ts';
import { spentIn } from '../usage/turn-records.ts';
import type { Chat } from './chat.ts';

/** What the flow needs from the user before it can go on. It follows from the state, so it is never out of date. */
export function promptOf({ database }: Services, chat: Chat): Prompt | undefined {
  if (chat.isAside) return undefined;
  const { flow, state, project } = chat;
  const { revision } = flow;
  const { team } = project.config;
  const { role, document } = currentStep(flow, team);
  const check = pendingCheck(chat);
  if (check)
    return check.approved ? { kind: 'held', revision, role } : { kind: 'check', revision, command: check.command };

  if (flow.phase === 'gate') {
    const next = team.steps[flow.step + 1]?.role;
    return { kind: 'gate', revision, role, next, document: document && `${flow.folder}/${document}` };
  }
  if (flow.phase === 'capped') {
    const byCheck = flow.handoffs.at(-1)?.role === CHECK_ROLE;
    return { kind: 'capped', revision, role, rounds: flow.reworks, byCheck };
  }
  if (flow.phase !== 'ready') return undefined;
  const { budget, budgetWaivedIn } = state;
  const spent = budget && budgetWaivedIn !== flow.sprint ? spentIn(database, chat.id, flow.sprint).tokens : 0;
  return budget && spent >= budget
    ? { kind: 'budget', revision, role, spent, budget }
    : { kind: 'held', revision, role };
}

export function pendingCheck({ state, project }: Chat): Chat['project']['check'] {
  return state.uncheckedStep === undefined ? undefined : project.check;
}
