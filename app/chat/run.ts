import { inspect, isDeepStrictEqual } from 'node:util';
import { NoticeError, noticeOf } from '#shared/notices/notice.ts';
import { unlessStopped } from '../agents/stoppable.ts';
import type { Services } from '../services.ts';
import { addressedRole, stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { closeSprintOfOtherTeam, nextKickoff } from './relay.ts';
import { reopenStep } from './reopen-step.ts';
import { endRun, type Ending } from './run-ending.ts';
import { runTurn, unanswered } from './run-turn.ts';
import { planTurn, warmRole, type Task, type TurnPlan } from './turn-plan.ts';

const TITLE_CHARACTERS = 60;

/**
 * Runs a chat until it needs the user: the task if there is one, then queued messages and the flow's next steps.
 * Resolves once the task is under way. If it rejects, nothing was stored or sent.
 */
export async function startRun(services: Services, chat: Chat, task?: Task): Promise<void> {
  if (chat.run) throw new NoticeError({ code: 'chatBusy' });
  if (services.closing.aborted) throw new NoticeError({ code: 'stopped' });
  const { chats, database } = services;
  database.catchUp();
  const ended = Promise.withResolvers<void>();
  const run = { controller: new AbortController(), startedAt: Date.now(), ended: ended.promise };
  const stop = run.controller.signal;
  chat.run = run;
  services.background(ended.promise);
  const finish = (ending: Ending): void => {
    try {
      if (endRun(services, chat, ending) && chat.flow.phase === 'gate') warmNextRole(services, chat);
    } finally {
      chat.run = undefined;
      chat.changed.emit();
      ended.resolve();
    }
  };

  let plan: TurnPlan | undefined;
  let refused: Ending['refused'];
  try {
    await chats.lock.acquire(chat.id, true);
    refused = { failed: chat.state.failed };
    // Finding the agent can take seconds, and a kill meanwhile must not lose the message.
    chat.update({ failed: task && unanswered(addressedRole(chat, task.role).id, task) });
    plan = task && (await unlessStopped(planTurn(services, chat, task), stop));
    if (stop.aborted) throw new NoticeError({ code: 'stopped' });
    chat.atomically(() => {
      chat.project.guard();
      closeSprintOfOtherTeam(services, chat);
      chat.setRow({ status: 'working', resumeAt: null, updatedAt: Date.now() });
      if (plan) accept(chat, plan);
    });
  } catch (error) {
    finish({ refused });
    throw error;
  }

  const driving = drive(services, chat, plan, stop).then(
    () => finish({ stopped: stop.aborted }),
    (error: unknown) => {
      services.log(inspect(error));
      finish({ problem: noticeOf(error) });
    },
  );
  services.background(driving);
}

/** Resolves when the run has ended. */
export async function stopRun(chat: Chat): Promise<void> {
  const { run } = chat;
  if (!run && chat.row.running) throw new NoticeError({ code: 'chatElsewhere' });
  run?.controller.abort();
  await run?.ended;
}

async function drive(services: Services, chat: Chat, first: TurnPlan | undefined, stop: AbortSignal): Promise<void> {
  let plan = first;
  // A kickoff follows a handoff directly or not at all: once the user has spoken, the next move is theirs.
  let mayKickOff = !first;
  for (;;) {
    if (plan) {
      const turn = runTurn(services, chat, plan, stop);
      const warmNext = setTimeout(() => warmNextRole(services, chat), NEXT_ROLE_DELAY_MILLISECONDS);
      const { status, handedOff } = await turn.finally(() => clearTimeout(warmNext));
      if (status === 'stopped')
        chat.transcript.notice({ code: services.closing.aborted ? 'interruptedByExit' : 'stopped' });
      if (status !== 'done') return;
      mayKickOff = handedOff;
    }
    if (stop.aborted) return;
    const [queued] = chat.state.queue;
    const task = queued
      ? { ...queued, origin: 'message' as const }
      : mayKickOff
        ? await nextKickoff(services, chat, stop)
        : undefined;
    plan = task && (await unlessStopped(planTurn(services, chat, task), stop));
    if (stop.aborted) return;
    // The check command and the plan take a while, and the user may have queued, edited or withdrawn a message since.
    if (!isDeepStrictEqual(chat.state.queue[0], queued)) {
      plan = undefined;
      continue;
    }
    const next = plan;
    if (!next) return;
    chat.atomically(() => {
      chat.update({ queue: chat.state.queue.slice(1), failed: unanswered(next.role.id, next.task) });
      accept(chat, next);
    });
  }
}

/** The current role's request leaves first: starting a process takes both cores for a moment. */
const NEXT_ROLE_DELAY_MILLISECONDS = 300;

function warmNextRole(services: Services, chat: Chat): void {
  const { step, phase } = chat.flow;
  const next = phase === 'ready' ? step : step + 1;
  if (chat.isAside || services.closing.aborted || next >= chat.project.config.team.steps.length) return;
  services.background(warmRole(services, chat, stepRole(chat, next)));
}

/** Puts the user's message in the transcript. Its first line is the chat's title, which costs no request. */
function accept(chat: Chat, { task, role }: TurnPlan): void {
  if (task.origin !== 'message') return;
  const { text, attachments, isReview } = task;
  chat.transcript.append({ kind: 'user', text, ...(attachments.length > 0 && { attachments }), isReview });
  if (isReview) return reopenStep(chat, role.id);
  const opening = text.trim() || attachments.map(({ name }) => name).join(', ');
  if (!chat.state.opening) chat.update({ opening });
  if (chat.row.title) return;
  const line =
    opening
      .slice(0, TITLE_CHARACTERS * 4)
      .split('\n', 1)[0]
      ?.replace(/\s+/g, ' ')
      .trim() ?? '';
  chat.setRow({
    title: line.length > TITLE_CHARACTERS ? `${line.slice(0, TITLE_CHARACTERS).toWellFormed().trimEnd()}…` : line,
  });
}
