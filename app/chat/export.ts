import { agentName } from '#shared/agents.ts';
import type { TextFile } from '#shared/contract/procedure.ts';
import { idFrom } from '#shared/ids.ts';
import type { Language } from '#shared/messages/catalog.ts';
import { exportMessages } from '#shared/messages/export.ts';
import { noticeText } from '#shared/notices/notice.ts';
import type { Entry } from '#shared/transcript.ts';
import type { Action } from '#shared/turns.ts';
import type { Chat } from './chat.ts';

export function exportChat(chat: Chat, language: Language): TextFile {
  const title = chat.row.title || chat.project.name;
  const blocks = chat.transcript.all().map((entry) => markdownOf(entry, language));
  return { name: `${idFrom(title) || 'chat'}.md`, text: `${[`# ${title}`, ...blocks].filter(Boolean).join('\n\n')}\n` };
}

function markdownOf(entry: Entry, language: Language): string | undefined {
  const t = exportMessages[language];
  switch (entry.kind) {
    case 'user':
      return [`## ${t.you}`, entry.text, ...(entry.attachments ?? []).map(({ name }) => t.attached(name))].join('\n\n');
    case 'turn':
      return `## ${entry.role.name} · ${agentName(entry.agent)} · ${entry.answeredBy ?? entry.model}`;
    case 'text':
      return entry.text;
    case 'tool':
      return fenced(describe(entry.action));
    case 'question':
      return entry.questions
        .map(({ text }, index) => quoted(`${text}\n\n${entry.answers?.[index]?.join(', ') ?? '—'}`))
        .join('\n\n');
    case 'relay':
      return `---\n\n${quoted(noticeText(entry.note, language))}`;
    case 'handoff':
      return quoted(`**${t.handoff(entry.role.name)}**\n\n${entry.summary}`);
    case 'notice':
      return quoted(noticeText(entry.notice, language));
    case 'failure':
      return quoted(noticeText(entry.headline, language));
    case 'command':
      return fenced([entry.text, ...entry.lines.map((line) => noticeText(line, language))].join('\n'));
    case 'check':
      return fenced(`$ ${entry.command}\n${entry.output}`);
    case 'sprint':
      return [`## ${t.sprintClosed}`, entry.goal, entry.documents.map((path) => `- ${path}`).join('\n')]
        .filter(Boolean)
        .join('\n\n');
    default:
      return undefined;
  }
}

function describe(action: Action): string {
  switch (action.kind) {
    case 'command':
      return `$ ${action.command}`;
    case 'edit':
      return action.files.map(({ path }) => `edit ${path}`).join('\n');
    case 'read':
      return `read ${action.path}`;
    case 'search':
      return `search ${action.query}`;
    case 'web':
      return `web ${action.target}`;
    default:
      return action.name;
  }
}

function quoted(text: string): string {
  return text.replace(/^/gm, '> ');
}

/** The fence is longer than any in the text, which therefore cannot close it. */
function fenced(text: string): string {
  const fence = (text.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => (run.length >= longest.length ? `${run}\`` : longest),
    '```',
  );
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
