import type { EntryBody } from '#shared/transcript.ts';
import type { Chat } from '../chat/chat.ts';
import type { Services } from '../services.ts';
import type { StoredTurn } from './turn-changes.ts';

const SUBJECT_CHARACTERS = 72;

/**
 * From what the user and the roles have already said, so it costs no request.
 *
 * @param first The oldest turn that is not committed.
 * @param previous The turn that changed files before it.
 */
export function commitMessage({ database }: Services, chat: Chat, first: StoredTurn, previous?: StoredTurn): string {
  const entries = database
    .all<{ body: string }>(
      `SELECT body FROM entries WHERE chat_id = ? AND seq > ?
       AND (body ->> 'kind' IN ('user', 'handoff', 'sprint') OR body ->> 'turnId' = ?) ORDER BY seq`,
      chat.id,
      (previous && chat.transcript.findLast('changes', 'turnId', previous.turnId)?.seq) ?? 0,
      first.turnId,
    )
    .map(({ body }) => JSON.parse(body) as EntryBody);
  const at = entries.findIndex(({ kind }) => kind === 'turn');
  const sprintStart = entries.findLastIndex(({ kind }, index) => kind === 'sprint' && index < at) + 1;
  const beginsSprint = previous?.sprint !== first.sprint;
  const asked = entries.findLastIndex(({ kind }, index) => kind === 'user' && index >= sprintStart && index < at);
  const request = entries[asked]?.kind === 'user' ? entries[asked] : undefined;
  const work = entries.slice(beginsSprint ? sprintStart : asked === -1 ? at : asked);

  const card = work.find((entry) => entry.kind === 'sprint');
  const goal = card ? card.goal : (chat.flow.goal ?? chat.state.opening);
  const summaries = summariesIn(work);
  // Line comments hold nothing that would do for a subject, and the goal is that of the work they comment on.
  const headline = request?.isReview ? summaries[0] : beginsSprint ? (goal ?? request?.text) : (request?.text ?? goal);
  const subject = subjectOf(headline ?? '');
  return [subject, ...summaries.filter((summary) => summary.replace(/\.$/, '') !== subject)].join('\n\n').trim();
}

/** Each role's latest, in each sprint. */
function summariesIn(entries: readonly EntryBody[]): string[] {
  const latest = new Map<string, string>();
  let sprint = 0;
  for (const entry of entries) {
    if (entry.kind === 'sprint') sprint++;
    if (entry.kind === 'handoff' && entry.outcome === 'done')
      latest.set(`${sprint} ${entry.role.id}`, entry.summary.trim());
  }
  return [...new Set(latest.values())].filter(Boolean);
}

function subjectOf(goal: string): string {
  const line = (goal.trim().split('\n', 1)[0] ?? '').trim().replace(/\.$/, '');
  if (line.length <= SUBJECT_CHARACTERS) return line;
  return `${line
    .slice(0, SUBJECT_CHARACTERS - 1)
    .replace(/\s+\S*$/, '')
    .toWellFormed()}…`;
}
