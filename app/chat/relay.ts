import { advance, startFlow, type Flow } from '#shared/flow.ts';
import { documentsIn } from '../projects/documents.ts';
import type { Services } from '../services.ts';
import { spentIn } from '../usage/turn-records.ts';
import { stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { runCheck } from './check.ts';
import { pendingCheck, promptOf } from './prompt.ts';
import type { Task } from './turn-plan.ts';

/** Takes the flow as far as it can go without the user, and returns the kickoff for the role that it reaches. */
export async function nextKickoff(services: Services, chat: Chat, stop: AbortSignal): Promise<Task | undefined> {
  chat.project.refresh();
  const check = pendingCheck(chat);
  if (check?.approved) await runCheck(services, chat, check.command, stop);
  if (stop.aborted || pendingCheck(chat)) return undefined;
  if (chat.flow.phase === 'gate' && chat.state.unattended && chat.state.queue.length === 0) {
    chat.atomically(() => {
      chat.transcript.notice({ code: 'gatePassedUnattended', role: stepRole(chat).name });
      chat.update({ flow: advance(chat.flow, chat.project.config.team) });
    });
  }
  if (promptOf(services, chat)?.kind !== 'held') return undefined;

  const { id, name } = stepRole(chat);
  const isRework = chat.flow.handoffs.at(-1)?.outcome === 'rework';
  const text = `[Relevo] ${name}, ${isRework ? 'the work has come back to you. Deal with the findings in the handoff' : 'the work is yours. Start your step from the handoff'}.`;
  return { role: id, text, attachments: [], origin: 'kickoff' };
}

/** Closes a sprint whose last step is done, once nothing of it remains to be checked. */
export function settleFlow(services: Services, chat: Chat): void {
  if (chat.flow.phase === 'finished' && !pendingCheck(chat)) closeSprint(services, chat);
}

/** The new team starts a sprint of its own, so the one that the old team had begun is summed up first. */
export function closeSprintOfOtherTeam(services: Services, chat: Chat): void {
  const { flow, opening } = chat.state;
  const { team, blocker } = chat.project.config;
  if (flow.team !== team.id && !blocker && !chat.isAside && (opening ?? flow.handoffs[0]))
    closeSprint(services, chat, flow);
}

/** Leaves the closing card, and returns the chat to the first role. */
export function closeSprint({ database }: Services, chat: Chat, flow: Flow = chat.flow): void {
  const { state, workspace, project } = chat;
  const lastSummaries = new Map(flow.handoffs.map(({ role, summary }) => [role, summary]));
  database.transaction(() => {
    chat.transcript.append({
      kind: 'sprint',
      goal: flow.goal ?? state.opening,
      folder: flow.folder,
      steps: [...lastSummaries].flatMap(([id, summary]) => {
        const role = project.config.library.roles.find((known) => known.id === id);
        return role ? [{ role: { id, name: role.name }, summary }] : [];
      }),
      documents: flow.folder ? documentsIn(workspace.cwd, flow.folder).map(({ path }) => path) : [],
      reworks: flow.reworks,
      ...spentIn(database, chat.id, flow.sprint),
    });
    const cleared = {
      opening: undefined,
      namedFolder: undefined,
      goalEdited: undefined,
      uncheckedStep: undefined,
      checkResult: undefined,
      talkTo: undefined,
    };
    chat.update({ ...cleared, flow: startFlow(project.config.team, flow) });
  });
}
