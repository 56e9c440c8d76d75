import { inspect } from 'node:util';
import { noticeOf, type Notice } from '#shared/notices/notice.ts';
import { recoverChat } from '../review/recovery.ts';
import type { Services } from '../services.ts';
import type { Chat } from './chat.ts';
import { promptOf } from './prompt.ts';
import { settleFlow } from './relay.ts';

export interface Ending {
  /** What went wrong, if the transcript does not say so yet. */
  problem?: Notice;
  /** By the user's wish, so there is nothing to retry. */
  stopped?: boolean;
  /** The run was refused before it began, and its caller still has the message. */
  refused?: { failed: Chat['state']['failed'] };
}

/** Endings of our own runs that wait for the database to work again. */
const unstored = new WeakMap<Chat, Ending>();

/**
 * Leaves a chat ready for its next message, whether its run ended here or with a process that died. If that cannot be
 * stored, none of it is, and the run stays abandoned until it can.
 */
function windUp(services: Services, chat: Chat, { problem, stopped, refused }: Ending): void {
  const { chats, database, log } = services;
  try {
    settleFlow(services, chat);
  } catch (error) {
    log(inspect(error));
    problem ??= noticeOf(error);
  }
  database.transaction(() => {
    chats.lock.markEnded(chat.id);
    chat.transcript.settleAll();
    if (problem) chat.transcript.append({ kind: 'notice', notice: problem, tone: 'warning', failed: true });
    const unsent = refused ? undefined : chat.state.failed?.message;
    const isInComposer = unsent?.text && chat.draft.startsWith(unsent.text);
    chat.restore([...(unsent && !isInComposer ? [unsent] : []), ...chat.state.queue]);
    chat.update({ queue: [], ...refused, ...(stopped && { failed: undefined }) });
    chat.project.relaxGuard();
    chat.setRow({ status: (problem ?? chat.state.failed ?? promptOf(services, chat)) ? 'needs-you' : 'idle' });
  });
}

/** Returns whether the ending could be stored. */
export function endRun(services: Services, chat: Chat, ending: Ending): boolean {
  // Without the lock the run never began, and whatever is marked as running is another process's.
  if (!services.chats.lock.leaveRun(chat.id) || chat.removed) return false;
  try {
    windUp(services, chat, ending);
    return true;
  } catch (error) {
    const problem = ending.problem ?? noticeOf(error);
    unstored.set(chat, { ...ending, problem });
    chat.reload();
    chat.transcript.announce(problem);
    services.chats.recoverAbandoned();
    return false;
  }
}

export function recoverRun(services: Services, chat: Chat): void {
  windUp(services, chat, unstored.get(chat) ?? { problem: { code: 'interruptedByExit' } });
  services.database.afterCommit(() => {
    unstored.delete(chat);
    services.background(recoverChat(services, chat));
  });
}
