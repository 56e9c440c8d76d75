import { agentName } from '#shared/agents.ts';
import { CHECK_ROLE } from '#shared/flow.ts';
import { LIMITS } from '#shared/limits.ts';
import { documentsIn } from '../projects/documents.ts';
import type { TurnChanges } from '../review/turn-changes.ts';
import type { Services } from '../services.ts';
import { roleById } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { clip } from './clip.ts';

const MESSAGE_CHARACTERS = 24_000;
const LISTED_FILES = 200;

/**
 * What a role is given, unseen, when it takes over. The rest of the chat does not reach it.
 *
 * @param sawLastTurn It goes on in the same conversation, and so already has the last message.
 */
export function packetFor(services: Services, chat: Chat, folder: string | undefined, sawLastTurn: boolean): string {
  const { flow, state, workspace } = chat;
  const handoff = flow.handoffs.at(-1);
  const author =
    handoff?.role === CHECK_ROLE
      ? "the project's check command"
      : (roleById(chat, handoff?.role)?.name ?? handoff?.role);
  const documents = folder ? documentsIn(workspace.cwd, folder).map(({ path }) => path) : [];
  const { last } = state;
  // What was said on the side since the handoff, as at a gate, is not the work that is passed on.
  const report = flow.phase === 'ready' && handoff?.report !== last?.message ? handoff?.report : undefined;
  const sections: [title: string, body: string | undefined][] = [
    ["The sprint's goal", flow.goal ?? state.opening],
    ['The flow', flowLines(chat, folder)],
    [handoff?.outcome === 'rework' ? `Rework asked for by ${author}` : `Summary by ${author}`, handoff?.summary],
    report
      ? [`The last message of ${author}`, report]
      : [
          `The last message of ${last?.roleName} (${agentName(last?.agent ?? '')})`,
          sawLastTurn ? undefined : last?.message,
        ],
    ["The sprint's documents", folder && (bullets(documents) || 'None yet.')],
    ['Files changed in this sprint', changedFiles(services, chat, documents)],
    ['The check command, run by Relevo', state.checkResult],
  ];
  const written = sections.flatMap(([title, body]) => (body ? [`## ${title}\n${clip(body, MESSAGE_CHARACTERS)}`] : []));
  const opening = sawLastTurn
    ? ''
    : '\nYou have not seen what was said in the chat since your last turn, if you had one. Rely on this and on the documents.';
  return [`# Handoff${opening}`, ...written].join('\n\n');
}

function flowLines(chat: Chat, folder: string | undefined): string {
  const { flow } = chat;
  const steps = chat.project.config.team.steps.map(({ role, document }, index) => {
    const earlier = flow.handoffs.some((handoff) => handoff.role === role) ? 'done' : 'skipped';
    const status = index < flow.step ? earlier : index === flow.step ? 'now' : 'to come';
    return `${index + 1}. ${roleById(chat, role)?.name}${document ? `, ${folder}/${document}` : ''}: ${status}`;
  });
  return [
    ...steps,
    ...(flow.reworks > 0 ? [`Rework round ${flow.reworks}. The user is asked after ${LIMITS.reworkRounds}.`] : []),
  ].join('\n');
}

function changedFiles({ database }: Services, chat: Chat, documents: string[]): string {
  const rows = database.all<{ body: string }>(
    `SELECT body FROM checkpoints JOIN turns ON turns.id = turn_id
     WHERE checkpoints.chat_id = ? AND sprint = ? AND body ->> 'undone' IS NOT 1 ORDER BY started_at`,
    chat.id,
    chat.flow.sprint,
  );
  const changed = new Set(rows.flatMap(({ body }) => (JSON.parse(body) as TurnChanges).files.map(({ path }) => path)));
  const paths = [...changed].filter((path) => !documents.includes(path));
  const more = paths.length > LISTED_FILES ? [`and ${paths.length - LISTED_FILES} more`] : [];
  return bullets([...paths.slice(0, LISTED_FILES), ...more]);
}

function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}
