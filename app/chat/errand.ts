import { randomUUID } from 'node:crypto';
import { AUTO } from '#shared/agents.ts';
import type { Selection } from '#shared/contract/procedure.ts';
import { NoticeError, type Notice } from '#shared/notices/notice.ts';
import type { TurnHost } from '../agents/agent.ts';
import type { Project } from '../projects/project.ts';
import { checkEffort, checkModel } from '../projects/role-rows.ts';
import type { Services } from '../services.ts';
import { addUsage, endTurnRecord, noteAnsweringModel, startTurnRecord } from '../usage/turn-records.ts';
import { selectionOf } from './chat-routes.ts';
import { digestFailure } from './failure.ts';
import { rule } from './rules.ts';

export interface Errand {
  /** What «Uso» calls it. */
  name: string;
  instructions: string;
  text: string;
  selection: Selection;
  /** Where it reads, if that is not the project's own folder. */
  cwd?: string;
  signal?: AbortSignal;
}

/** One question to one model, outside any chat. It can read the project and nothing more. Resolves to its last message. */
export async function runErrand(services: Services, project: Project, errand: Errand): Promise<string> {
  const { agents, database } = services;
  const agent = agents.idOf(errand.selection.agent);
  await agents.inspect('to-run', [agent]);
  const status = agents.status(agent);
  const model = checkModel(status, errand.selection.model) ?? undefined;
  const selection = selectionOf(services, {
    agent,
    model,
    effort: checkEffort(status, model, errand.selection.effort) ?? AUTO,
  });
  if (project.folderMissing) throw new NoticeError({ code: 'folderMissing', folder: project.folder });
  const workspace = { cwd: errand.cwd ?? project.folder, trusted: project.state.trusted };
  const signal = AbortSignal.any([services.closing, ...(errand.signal ? [errand.signal] : [])]);

  const id = randomUUID();
  const role = { id: `(${errand.name.toLowerCase()})`, name: errand.name };
  const messages = new Map<string, string>();
  let substitution: Notice | undefined;
  const refusal = {
    allowed: false,
    reason: 'You can only read the project here. Answer with the text itself.',
  } as const;
  const host: TurnHost = {
    emit(event) {
      if (event.type === 'text') messages.set(event.id, (messages.get(event.id) ?? '') + event.delta);
      if (event.type === 'retract') messages.delete(event.id);
      if (event.type === 'notice' && event.notice.code === 'modelDiffers') substitution = event.notice;
      if (event.type === 'model') noteAnsweringModel(database, id, event.id);
      if (event.type === 'usage') addUsage(database, id, event.usage);
    },
    rule: (action) => rule(action, { workspace, mode: 'ask', writes: 'none', commands: false, sealed: true }),
    authorize: (action) => Promise.resolve(action.kind === 'internal' ? { allowed: true } : refusal),
    ask: () => Promise.resolve(undefined),
    handoff: () => Promise.resolve({ accepted: false, message: refusal.reason }),
  };

  startTurnRecord(services, { id, projectId: project.id, role, agent, selection });
  const session = (await agents.agent(agent)).open({ ...workspace, status, selection, ephemeral: true });
  const { instructions, text } = errand;
  const turn = { ...selection, instructions, text, images: [], mode: 'ask', restricted: true, signal } as const;
  const running = session.run({ ...turn, images: [], checkpoint: Promise.resolve() }, host);
  services.background(running.then(() => session.close()));
  const outcome = await running;
  endTurnRecord(database, id);

  if (outcome.status === 'stopped') throw new NoticeError({ code: 'stopped' });
  if (outcome.status === 'failed')
    throw new NoticeError(digestFailure(services, outcome.failure, { role, agent, model: selection.model }).headline);
  // The user chose this model for this one thing, and there is no chat in which to say that another did it.
  if (substitution) throw new NoticeError(substitution);
  const answer = [...messages.values()].at(-1)?.trim();
  if (!answer) throw new NoticeError({ code: 'emptyAnswer', model: selection.model.name });
  return answer;
}

/** Models like to wrap a whole file in a code fence. */
export function unfenced(text: string): string {
  return /^(`{3,})[\w-]*\n(?<content>[^]*)\n\1$/.exec(text)?.groups?.content ?? text;
}
