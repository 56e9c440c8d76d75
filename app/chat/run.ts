import { inspect } from 'node:util';
import { NoticeError, noticeOf } from '#shared/notices/notice.ts';
import type { Services } from '../services.ts';
import { stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { promptOf } from './prompt.ts';
import { nextKickoff, settleFlow } from './relay.ts';
import { planTurn, warmRole, type Task, type TurnPlan } from './turn-plan.ts';
import { runTurn } from './turn.ts';

const TITLE_CHARACTERS = 60;

/**
 * Runs a chat until it needs the user: the task if there is one, then queued messages and the flow's next steps.
 * Resolves once the task is under way. If it rejects, nothing was stored or sent.
 */
export async function startRun(services: Services, chat: Chat, task?: Task): Promise<void> {
  if (chat.run) throw new NoticeError({ code: 'chatBusy' });
  const { chats } = services;
  chats.recoverAbandoned();
  const ended = Promise.withResolvers<void>();
  const run = { controller: new AbortController(), startedAt: Date.now(), ended: ended.promise };
  const stop = run.controller.signal;
  chat.run = run;
  services.background(ended.promise);

  let plan: TurnPlan | undefined;
  try {
    await chats.lock.acquire(chat.id, true);
    services.database.catchUp();
    chat.changed.emit();
    plan = task && (await planTurn(services, chat, task));
    services.database.transaction(() => {
      chat.project.guard();
      chat.setRow({ status: 'working', resumeAt: null, updatedAt: Date.now() });
      if (plan) accept(chat, plan);
    });
  } catch (error) {
    endRun(services, chat, ended.resolve);
    throw error;
  }

  const finish = (error?: unknown): void => endRun(services, chat, ended.resolve, error);
  void drive(services, chat, plan, stop).then(() => finish(), finish);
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
    // The check command takes a while, and a message may have come during it.
    if (!queued && chat.state.queue.length > 0) {
      plan = undefined;
      continue;
    }
    if (!task) return;
    plan = await planTurn(services, chat, task);
    if (stop.aborted) return;
    if (queued && chat.state.queue[0]?.text !== queued.text) {
      plan = undefined;
      mayKickOff = false;
      continue;
    }
    if (queued) chat.update({ queue: chat.state.queue.slice(1) });
    accept(chat, plan);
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
function accept(chat: Chat, { task }: TurnPlan): void {
  if (chat.state.failed) chat.update({ failed: undefined });
  if (task.origin !== 'message') return;
  const { text, attachments } = task;
  chat.transcript.append({ kind: 'user', text, ...(attachments.length > 0 && { attachments }) });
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

function endRun(services: Services, chat: Chat, resolve: () => void, error?: unknown): void {
  try {
    if (chat.removed) return;
    if (error) {
      services.log(inspect(error));
      chat.transcript.settleAll();
      chat.transcript.notice(noticeOf(error), 'warning');
    }
    services.chats.lock.endRun(chat.id);
    chat.reload();
    // The run belongs to another process, which is why this one could not start.
    if (chat.row.running) return;
    chat.restore(chat.state.queue);
    if (chat.state.queue.length > 0) chat.update({ queue: [] });
    settleFlow(services, chat);
    chat.project.relaxGuard();
    const needsUser = promptOf(services, chat) ?? chat.state.failed ?? error;
    chat.setRow({ status: needsUser ? 'needs-you' : 'idle' });
    if (chat.flow.phase === 'gate') warmNextRole(services, chat);
  } catch (failure) {
    chat.transcript.announce(noticeOf(error ?? failure));
  } finally {
    chat.run = undefined;
    chat.changed.emit();
    resolve();
  }
}
