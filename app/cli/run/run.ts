import { constants } from 'node:os';
import { text as readAll } from 'node:stream/consumers';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Api } from '#shared/contract/contract.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Role } from '#shared/teams.ts';
import type { ChatView, Prompt } from '#shared/views.ts';
import { withCore } from '../client.ts';
import { exitCodeOf } from '../failure.ts';
import { sayJson, t, warn, worded } from '../output.ts';
import { requireProject, warnAbout } from '../project.ts';
import { UsageError } from '../usage.ts';
import { Follower } from './follower.ts';
import { continuation, overridesOf, type RunOptions } from './options.ts';
import { createPrinter } from './printers.ts';
import { canAsk } from './terminal.ts';
import { askDecision, waitingText } from './waiting.ts';

interface Request extends RunOptions {
  folder: string;
  message: string | undefined;
  /** Its reason is the exit code. */
  interrupted: AbortSignal;
}

/** `relevo run`. */
export async function run(folder: string, words: string[], options: RunOptions): Promise<void> {
  try {
    const typed = words.length > 0 ? words.join(' ') : undefined;
    const message = typed === '-' ? (await readAll(process.stdin)).trimEnd() : typed;
    if (message === undefined && !options.continue && options.chat === undefined) throw new UsageError(t.needsMessage);
    const request = { ...options, folder, message, interrupted: interruption() };
    await withCore((api) => inChat(api, request), { overrides: overridesOf(options) });
  } catch (error) {
    const notice = noticeOfCall(error);
    if (options.json) sayJson({ type: 'error', notice, text: worded(notice), exitCode: exitCodeOf(error) });
    throw error;
  }
}

/** The listeners stay on, so that a second Ctrl+C does not cut short the ending of the agents. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => controller.abort(128 + constants.signals[signal]));
  process.stdout.on('error', () => controller.abort(1));
  return controller.signal;
}

async function inChat(api: Api, request: Request): Promise<void> {
  const { chatId, isNew } = await chooseChat(api, request);
  const printer = createPrinter(request.json);
  let follower: Follower | undefined;
  try {
    follower = await Follower.start(api, chatId, printer, request);
    if (follower.chat.runningElsewhere) throw new NoticeError({ code: 'chatElsewhere' });
    await applyFlags(api, follower.chat, request);
    const { projectId } = follower.chat;
    const { roles } = await api.projects.get({ projectId });
    request.interrupted.addEventListener('abort', () => void api.composer.stop({ chatId }).catch(() => {}));
    await converse(api, follower, roles, request);

    const { chat, failed, blocked, misused, seen } = follower;
    if (chat.prompt && !seen.has('command')) {
      const text = waitingText(chat.prompt, roles, continuation(request.folder, request));
      printer.note('waiting', text, { prompt: chat.prompt });
    }
    warnAbout(await api.projects.get({ projectId }));
    if (blocked) warn(t.nobodyToAllow);
    const outcome = misused ? 2 : Number(failed || blocked);
    const exitCode = request.interrupted.aborted ? Number(request.interrupted.reason) : outcome;
    if (request.json) sayJson({ type: 'end', chatId: isNew && !seen.has('user') ? undefined : chatId, exitCode });
    process.exitCode = exitCode;
  } finally {
    printer.flush();
    // Neither a refused message nor a slash command starts a conversation.
    if (isNew && !follower?.seen.has('user')) await api.chats.remove({ chatId });
  }
}

async function chooseChat(api: Api, request: Request): Promise<{ chatId: string; isNew?: boolean }> {
  if (request.chat !== undefined) return { chatId: request.chat };
  const project = await requireProject(api, request.folder);
  if (!request.continue) return { ...(await api.chats.create({ projectId: project.id, reuse: false })), isNew: true };
  const latest = project.chats.find(({ title, archived }) => title && !archived);
  if (!latest) throw new UsageError(t.noChat);
  return { chatId: latest.id };
}

async function applyFlags(api: Api, chat: ChatView, options: RunOptions): Promise<void> {
  const { name: title, model, effort } = options;
  const agent = overridesOf(options).provider?.name ?? options.provider;
  if ((title ?? agent ?? model ?? effort) === undefined) return;
  const choosesModel = (model ?? effort) !== undefined;
  const topBar = choosesModel ? { agent: agent ?? chat.agent, model, effort } : undefined;
  await api.chats.update({ chatId: chat.id, title, agent, topBar, thisChatOnly: true });
}

async function converse(api: Api, follower: Follower, roles: Role[], request: Request): Promise<void> {
  const { message, role, yes, interrupted } = request;
  const chatId = follower.chat.id;
  const decide = async ({ revision }: Prompt, decision: 'proceed' | 'decline'): Promise<void> => {
    await api.flow.decide({ chatId, revision, decision });
    await follower.untilIdle();
  };
  if (interrupted.aborted) return;

  const { prompt: waiting } = follower.chat;
  if (message !== undefined) {
    await api.composer.send({ chatId, text: message, role });
    await follower.untilIdle();
    // A slash command, or a word with another role, leaves the flow where it is.
    if (follower.seen.has('command') || (role && !follower.seen.has('handoff'))) return;
  } else if (!waiting) {
    if (!yes) throw new UsageError(t.needsMessage);
    return warn(t.nothingWaits);
  } else if (yes && (waiting.kind === 'gate' || waiting.kind === 'held')) {
    await decide(waiting, 'proceed');
  } else {
    const decision = canAsk() ? await askDecision(waiting, roles, interrupted) : undefined;
    if (decision) await decide(waiting, decision);
  }
  while (yes && follower.chat.prompt?.kind === 'gate' && !follower.failed && !interrupted.aborted)
    await decide(follower.chat.prompt, 'proceed');
}
