import { agentName, type AgentId } from '#shared/agents.ts';
import { advance, moveTo, rework, settle } from '#shared/flow.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { changeRow } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';
import { addressedRole, routeOf, stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { endStep } from './handoff.ts';
import { promptOf } from './prompt.ts';
import { closeSprint, closeSprintOfOtherTeam } from './relay.ts';
import { startRun } from './run.ts';
import { claimSprintFolder, settleSprintFolder } from './sprint-folder.ts';

/** An answer to a prompt that has gone, such as a second press of Approve, does nothing. */
export async function decide(
  services: Services,
  chat: Chat,
  revision: number,
  decision: 'proceed' | 'decline',
): Promise<void> {
  services.chats.recoverAbandoned();
  if (chat.atomically(() => takeDecision(services, chat, revision, decision))) await startRun(services, chat);
}

/** Returns whether the flow can now go on. */
function takeDecision(services: Services, chat: Chat, revision: number, decision: 'proceed' | 'decline'): boolean {
  const prompt = promptOf(services, chat);
  if (prompt?.revision !== revision || chat.run) return false;
  requireIdle(services, chat);
  const { flow, project } = chat;
  const { team } = project.config;
  const proceeds = decision === 'proceed';
  const role = stepRole(chat).name;
  if (prompt.kind === 'check') {
    if (proceeds) project.update({ approvedCheck: prompt.command });
    chat.update({ flow: settle(flow), ...(!proceeds && { uncheckedStep: undefined }) });
  } else if (prompt.kind === 'capped') {
    chat.transcript.notice({ code: proceeds ? 'acceptedAsItIs' : 'oneMoreRound' });
    chat.update({ flow: proceeds ? advance(flow, team) : rework(flow, team) });
  } else if (!proceeds) {
    return false;
  } else if (prompt.kind === 'gate') {
    chat.transcript.notice({ code: 'gateApproved', role });
    chat.update({ flow: advance(flow, team) });
  } else if (prompt.kind === 'budget') {
    chat.update({ budgetWaivedIn: flow.sprint });
  }
  chat.update({ talkTo: undefined });
  return true;
}

/** The user's own word ends the step, so it needs no approval at a gate as well. */
export async function pass(services: Services, chat: Chat, revision: number): Promise<void> {
  services.chats.recoverAbandoned();
  if (chat.atomically(() => passStep(services, chat, revision))) await startRun(services, chat);
}

function passStep(services: Services, chat: Chat, revision: number): boolean {
  if (chat.flow.revision !== revision) return false;
  requireIdle(services, chat);
  closeSprintOfOtherTeam(services, chat);
  const role = stepRole(chat);
  if (chat.flow.phase === 'working' || chat.flow.phase === 'ready') {
    // The user may have written the document by hand, where the role was told to.
    const folder = claimSprintFolder(services, chat, chat.state.namedFolder);
    const { last } = chat.state;
    endStep(chat, folder, { summary: last?.role === role.id ? last.message : '', outcome: 'done' });
    settleSprintFolder(services, chat, folder);
  }
  const { flow } = chat;
  if (flow.phase === 'gate' || flow.phase === 'capped') chat.update({ flow: advance(flow, chat.project.config.team) });
  return true;
}

export function moveFlow(services: Services, chat: Chat, step: number): void {
  requireIdle(services, chat);
  if (step >= chat.project.config.team.steps.length) throw new NoticeError({ code: 'noSuchStep' });
  chat.atomically(() => {
    closeSprintOfOtherTeam(services, chat);
    chat.update({
      flow: { ...moveTo(chat.flow, step), moves: (chat.flow.moves ?? 0) + 1 },
      uncheckedStep: undefined,
      talkTo: undefined,
      failed: undefined,
    });
    chat.transcript.notice({ code: 'flowMoved', role: stepRole(chat).name });
    chat.setRow({ status: 'needs-you' });
  });
}

export function finishSprint(services: Services, chat: Chat): void {
  requireIdle(services, chat);
  chat.atomically(() => {
    closeSprint(services, chat);
    chat.update({ failed: undefined });
    chat.setRow({ status: 'idle' });
  });
}

/** With `agent`, the role moves to it in plain view: by the chat's agent if that is what it follows, else by its row. */
export async function retry(services: Services, chat: Chat, agent?: AgentId): Promise<void> {
  requireIdle(services, chat);
  const { failed } = chat.state;
  if (!failed) throw new NoticeError({ code: 'nothingToRetry' });
  const role = addressedRole(chat, failed.role);
  if (agent) {
    const id = services.agents.idOf(agent);
    const followsChat = routeOf(services, chat, role).layers.agent === 'chat';
    if (followsChat) chat.update({ agent: id });
    else await changeRow(services, chat.project, role.id, { agent });
    chat.transcript.notice({
      code: followsChat ? 'chatAgentMoved' : 'roleAgentMoved',
      agent: agentName(id),
      role: role.name,
    });
  }

  if (failed.message) {
    await startRun(services, chat, { role: role.id, ...failed.message, origin: 'resent' });
    if (chat.draft !== failed.message.text) return;
    // The failure put the message back in the composer, and now it has been sent.
    [chat.draft, chat.attached] = ['', []];
    return chat.events.emit({ type: 'resent', text: failed.message.text });
  }
  if (!chat.isAside && chat.flow.phase === 'ready' && role.id === stepRole(chat).id) return startRun(services, chat);
  // Another agent's conversation has not seen what the user asked for.
  const [asked, handedOff] = (['user', 'handoff'] as const).map((kind) => chat.transcript.findLast(kind, 'kind', kind));
  const request = agent && asked?.kind === 'user' && asked.seq > (handedOff?.seq ?? 0) ? asked : undefined;
  const text = `[Relevo] The last turn was cut short. See where the work stands, and go on from there.${request ? ` The user had asked:\n\n${request.text}` : ''}`;
  await startRun(services, chat, {
    role: role.id,
    text,
    attachments: request?.attachments ?? [],
    origin: 'resumption',
  });
}

export function requireIdle({ chats, database }: Services, chat: Chat): void {
  chats.recoverAbandoned();
  database.catchUp();
  if (chat.run) throw new NoticeError({ code: 'chatBusy' });
  if (chat.row.running) throw new NoticeError({ code: 'chatElsewhere' });
}
