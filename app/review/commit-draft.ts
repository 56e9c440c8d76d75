import { pathsOf } from '#shared/changes.ts';
import { CHECK_ROLE } from '#shared/flow.ts';
import type { Chat } from '../chat/chat.ts';
import type { Services } from '../services.ts';
import { inForce } from './change-sets.ts';
import { storedTurns } from './turn-changes.ts';

const SUBJECT_CHARACTERS = 72;

/** From what the roles have already said, so it costs no request. */
export function draftCommit({ database }: Services, chat: Chat): { message: string; paths: string[] } {
  const turns = storedTurns(database, chat.id);
  const paths = turns.flatMap(({ changes }) => inForce(changes).files.flatMap(pathsOf));
  const { goal, summaries } = accountOf(chat, turns.at(-1)?.sprint);
  const body = summaries.map((summary) => summary.trim()).filter(Boolean);
  return {
    message: [subjectOf(goal ?? chat.row.title), ...new Set(body)].join('\n\n').trim(),
    paths: [...new Set(paths)],
  };
}

/** A sprint that has finished lives on only in its closing card. */
function accountOf(chat: Chat, sprint: number | undefined): { goal?: string; summaries: string[] } {
  const { flow, state, transcript } = chat;
  const card =
    sprint !== undefined && sprint < flow.sprint ? transcript.findLast('sprint', 'kind', 'sprint') : undefined;
  if (card) return { goal: card.goal, summaries: card.steps.map(({ summary }) => summary) };
  const done = flow.handoffs.filter(({ role, outcome }) => role !== CHECK_ROLE && outcome === 'done');
  const latest = new Map(done.map(({ role, summary }) => [role, summary]));
  return { goal: flow.goal ?? state.opening, summaries: [...latest.values()] };
}

function subjectOf(goal: string): string {
  const line = (goal.trim().split('\n', 1)[0] ?? '').trim().replace(/\.$/, '');
  if (line.length <= SUBJECT_CHARACTERS) return line;
  return `${line
    .slice(0, SUBJECT_CHARACTERS - 1)
    .replace(/\s+\S*$/, '')
    .toWellFormed()}…`;
}
