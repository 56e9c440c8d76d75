import { stripVTControlCharacters } from 'node:util';
import { subjectOf } from '#shared/actions.ts';
import { AUTO, agentName } from '#shared/agents.ts';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import { chatMessages } from '#shared/messages/chat.ts';
import type { Entry, EntryOf } from '#shared/transcript.ts';
import type { Action, Activity } from '#shared/turns.ts';
import { language } from '../language.ts';
import { lines, shellWord, t, worded } from '../output.ts';

const LINE_CHARACTERS = 160;
const CHECK_LINES = 30;
const chat = chatMessages[language];
const cards = cardMessages[language];

/** An entry in words. Undefined for one that says nothing, or nothing yet. */
export function entryText(entry: Entry): string | undefined {
  switch (entry.kind) {
    case 'turn': {
      const { role, agent, model, effort } = entry;
      return [role.name, agentName(agent), model, ...(effort === AUTO ? [] : [effort])].join(' · ');
    }
    case 'text':
      return entry.text;
    case 'tool':
      return actionLine(
        entry.action,
        entry.status === 'failed' || entry.status === 'interrupted' ? chat[entry.status] : '',
      );
    case 'permission':
      return entry.status === 'pending' ? undefined : `${cards.permission[entry.status]}: ${actionLine(entry.action)}`;
    case 'question':
      if (entry.status === 'pending') return undefined;
      return entry.questions
        .map(({ text }, index) => `${text} → ${entry.answers?.[index]?.join(', ') ?? cards.unanswered}`)
        .join('\n');
    case 'relay':
      return [entry.note, ...entry.warnings].map(worded).join('\n');
    case 'handoff':
      return lines(chat.handedOff[entry.outcome](entry.role.name), entry.summary, entry.document);
    case 'notice':
      return worded(entry.notice);
    case 'command':
      return entry.lines.map(worded).join('\n');
    case 'failure':
      return failureText(entry);
    case 'check': {
      const output = stripVTControlCharacters(entry.output).trimEnd().split('\n').slice(-CHECK_LINES).join('\n');
      return lines(`${chat.check[entry.status]}: ${entry.command}`, entry.status === 'failed' && output);
    }
    case 'changes': {
      const counts = `${chat.filesChanged(entry.files)} (+${entry.added} −${entry.removed})`;
      return lines(counts, entry.flagged.length > 0 && chat.flagged(entry.flagged.join(', ')));
    }
    case 'sprint': {
      const figures = `${cards.tokens(entry.tokens.toLocaleString(language))}, ${cards.reworks(entry.reworks)}`;
      return lines(`${cards.sprintFinished} (${figures})`, ...entry.documents);
    }
    default:
      return undefined;
  }
}

/** Why a turn is silent. The check command has an entry of its own. */
export function activityText(activity: Activity | undefined): string | undefined {
  if (activity?.kind === 'retrying') return chat.retrying(activity.attempt, activity.detail);
  if (activity?.kind === 'compacting') return chat.compacting;
  return activity?.kind === 'loading-model' ? chat.loadingModel : undefined;
}

function actionLine(action: Action, outcome = ''): string {
  const verb = 'name' in action ? action.name : chat.verbs[action.kind];
  const line = `${verb} ${subjectOf(action)}`.replace(/\s+/g, ' ').trim();
  const shown = line.length > LINE_CHARACTERS ? `${line.slice(0, LINE_CHARACTERS).toWellFormed()}…` : line;
  return outcome ? `${shown} (${outcome})` : shown;
}

function failureText({ headline, failure, role, alternative }: EntryOf<'failure'>): string {
  return lines(
    worded(headline),
    failure.detail,
    failure.resetsAt !== undefined && t.resetsAt(new Date(failure.resetsAt).toLocaleString(language)),
    alternative &&
      `${cards.useModel(alternative.name)}: relevo roles set ${role.id} --model ${shellWord(alternative.id)}`,
  );
}
