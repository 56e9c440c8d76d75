import { moveTo } from '#shared/flow.ts';
import { stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';

/**
 * The user asks a role for changes. The flow goes to that role's step, if it has one, so that the role can hand off
 * and its new work meets the check and the later roles.
 */
export function reopenStep(chat: Chat, roleId: string): void {
  const { flow, state, transcript } = chat;
  const { steps } = chat.project.config.team;
  // A sprint in which nothing has happened takes up the goal and the documents of the one under review.
  const isUntouched = !state.opening && !flow.goal && !flow.folder && flow.handoffs.length === 0;
  const card = isUntouched ? transcript.findLast('sprint', 'kind', 'sprint') : undefined;
  const places = steps.flatMap(({ role }, index) => (role === roleId ? index : []));
  const step = places.findLast((index) => card !== undefined || index <= flow.step) ?? places[0];
  if (step === undefined) return;
  if (card) chat.update({ flow: { ...flow, goal: card.goal, folder: card.folder } });
  if (step === flow.step) return;
  chat.update({ flow: { ...moveTo(chat.flow, step), moves: (flow.moves ?? 0) + 1 }, talkTo: undefined });
  transcript.notice({ code: 'flowMovedByComments', role: stepRole(chat).name });
}
