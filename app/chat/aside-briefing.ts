import { listDocuments } from '../projects/documents.ts';
import type { Chat } from './chat.ts';
import { clip } from './clip.ts';

const CONVERSATION_CHARACTERS = 24_000;
const MESSAGE_CHARACTERS = 6000;
const LISTED_DOCUMENTS = 40;

/** What was said in a chat after `seenUpTo`, as far back as fits. */
export function recentConversation(chat: Chat, seenUpTo: number): { text: string; upTo: number } {
  const { entries } = chat.transcript.page();
  const lines: string[] = [];
  let speaker = chat.state.last?.roleName ?? 'Assistant';
  for (const entry of entries) {
    if (entry.kind === 'turn') speaker = entry.role.name;
    if (entry.seq <= seenUpTo) continue;
    if (entry.kind === 'user') lines.push(`User: ${entry.text}`);
    if (entry.kind === 'text') lines.push(`${speaker}: ${entry.text}`);
    if (entry.kind === 'handoff') lines.push(`${entry.role.name}, handing off: ${entry.summary}`);
  }
  const text = lines.map((line) => clip(line, MESSAGE_CHARACTERS)).join('\n\n');
  // A reply that is still being written is shown again, whole, next time.
  const unfinished = entries.find((entry) => entry.kind === 'text' && entry.open);
  return {
    text: text.slice(-CONVERSATION_CHARACTERS).toWellFormed(),
    upTo: unfinished ? unfinished.seq - 1 : (entries.at(-1)?.seq ?? 0),
  };
}

export function asideBriefing(parent: Chat, seenUpTo: number): { text: string; upTo: number } {
  const { text, upTo } = recentConversation(parent, seenUpTo);
  const goal = parent.flow.goal ?? parent.state.opening;
  const documents = listDocuments(parent.workspace.cwd).slice(0, LISTED_DOCUMENTS);
  const sections = [
    goal && `## The sprint's goal\n${goal}`,
    text && `## Recently in the main chat\n${text}`,
    documents.length > 0 && `## The project's documents\n${documents.map(({ path }) => `- ${path}`).join('\n')}`,
  ];
  return { text: sections.filter(Boolean).join('\n\n'), upTo };
}
