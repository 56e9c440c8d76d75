import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { currentStep, handOff, reworkStep, type Handoff } from '#shared/flow.ts';
import { noticeOf, noticeText } from '#shared/notices/notice.ts';
import { HANDOFF_TOOL } from '../agents/agent.ts';
import { requireDocument } from '../projects/documents.ts';
import { stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';

/** The model called the tool. A refusal says what is missing, so that the model can put it right and call again. */
export function receiveHandoff(
  chat: Chat,
  folder: string | undefined,
  input: unknown,
): { accepted: boolean; message: string } {
  const refused = (message: string): { accepted: boolean; message: string } => ({
    accepted: false,
    message: `Not handed off. ${message}`,
  });
  const { data, error } = HANDOFF_TOOL.input.safeParse(input);
  if (error) return refused(z.prettifyError(error));
  const { summary, outcome = 'done', goal } = data;
  if (outcome === 'rework' && reworkStep(chat.project.config.team, chat.flow.step) === undefined) {
    return refused('Your step has no earlier role to send work back to. Ask the user instead.');
  }
  try {
    endStep(chat, folder, { summary, outcome }, goal?.trim());
  } catch (problem) {
    // The model cannot mend the database, and must not go on without it.
    if (['storageFailed', 'databaseDamaged'].includes(noticeOf(problem).code)) throw problem;
    return refused(noticeText(noticeOf(problem), 'en'));
  }
  return { accepted: true, message: 'Handed off. Your step is over: end your turn now, with no further tool calls.' };
}

/** Ends the flow's current step, by the role's word or by the user's. Throws if its document is missing. */
export function endStep(
  chat: Chat,
  folder: string | undefined,
  ending: Omit<Handoff, 'role'>,
  statedGoal?: string,
): void {
  const { flow, state, workspace } = chat;
  const { team } = chat.project.config;
  const step = currentStep(flow, team);
  const role = stepRole(chat);
  const own = step.document && `${folder}/${step.document}`;
  // Work that cannot be done is sent back with its findings, and leaves no document.
  const document = own && (ending.outcome === 'done' || existsSync(join(workspace.cwd, own))) ? own : undefined;
  if (document && ending.outcome === 'done') requireDocument(workspace.cwd, document);

  const goal = (flow.step === 0 && !state.goalEdited && statedGoal) || (flow.goal ?? state.opening);
  const changedCode = role.writes === 'all' && ending.outcome === 'done';
  chat.atomically(() => {
    chat.update({
      flow: handOff({ ...flow, goal, folder: document ? folder : flow.folder }, team, { role: role.id, ...ending }),
      uncheckedStep: changedCode && chat.project.check ? flow.step : undefined,
      checkResult: changedCode ? undefined : state.checkResult,
      talkTo: undefined,
    });
    chat.transcript.append({ kind: 'handoff', role: { id: role.id, name: role.name }, ...ending, document });
  });
}
