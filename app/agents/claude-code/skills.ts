import type { SlashCommand } from '@anthropic-ai/claude-agent-sdk/core';
import type { Skill } from '#shared/agents.ts';
import type { Control } from './process.ts';

/** `descriptionEnding` is a label such as " (user)" that Claude Code adds. It is missing from the SDK's types. */
type Command = SlashCommand & { descriptionEnding?: string };

/** The installed skills. Built-in commands stay out of reach, because `/model` or `/clear` would undo Relevo's work. */
export function skillsAmong(commands: Command[]): Skill[] {
  return commands
    .filter(({ builtin }) => !builtin)
    .map(({ name, description, descriptionEnding }) => ({
      name,
      description: descriptionEnding ? description.slice(0, -descriptionEnding.length) : description,
    }));
}

/** Reads the folders again first: the skill may be newer than the process. */
export async function hasSkill(control: Control, name: string): Promise<boolean> {
  const { skills } = await control.reloadSkills();
  return skillsAmong(skills).some((skill) => skill.name === name);
}
