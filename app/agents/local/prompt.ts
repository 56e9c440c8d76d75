import { readdir } from 'node:fs/promises';
import type { TurnRequest } from '../agent.ts';
import type { InstalledSkill } from './skills.ts';
import { confine } from './tools/paths.ts';
import { plainText, readTextBytes } from './tools/text-file.ts';
import { clip } from '../run-program.ts';

const WITH_TOOLS =
  'Do the work with your tools, and never claim a change or a result that no tool has shown. Read a file before you ' +
  'change it. Paths are relative to the project. If an action is not allowed, do not look for another way to do it.';
const WITHOUT_TOOLS =
  'You have no tools here: you cannot read or change files, run commands or hand off, whatever is said below. ' +
  'Answer in the chat, and say so when something needs a tool.';

/** The project's AGENTS.md, or nothing. A link to a file elsewhere would send that file to the server unasked. */
export async function readProjectNotes(cwd: string): Promise<string> {
  try {
    const name = (await readdir(cwd)).toSorted().find((entry) => entry.toLowerCase() === 'agents.md');
    return name ? plainText(await readTextBytes(await confine(name, cwd))).trim() : '';
  } catch {
    return '';
  }
}

/** The only system message: some chat templates refuse a second. What changes least comes first, for the cache. */
export function systemPrompt(parts: {
  cwd: string;
  hasTools: boolean;
  notes: string;
  skills: InstalledSkill[];
  instructions: string;
  /** The most that the notes, or the list of skills, may take. */
  characters: number;
}): string {
  const skills = parts.skills.map(({ name, description, file }) => `- ${name} (${file}): ${description}`).join('\n');
  return [
    `You are a software agent in Relevo, working on the project in ${parts.cwd} (${process.platform}). ` +
      "Be concise, and answer in the user's language.",
    parts.hasTools ? WITH_TOOLS : WITHOUT_TOOLS,
    parts.notes && `# The project's AGENTS.md\n${clip(parts.notes, parts.characters)}`,
    parts.hasTools &&
      skills &&
      `# Skills\nWhen one fits the task, read its file first.\n${clip(skills, parts.characters)}`,
    parts.instructions && `# Your role\n${parts.instructions}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function userText({ briefing, text }: Pick<TurnRequest, 'briefing' | 'text'>, skill?: InstalledSkill): string {
  const invoked = skill && `Follow the skill "${skill.name}", whose files are in ${skill.folder}:\n\n${skill.body}`;
  return [briefing, invoked, text].filter(Boolean).join('\n\n');
}
