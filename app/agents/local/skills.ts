import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Skill } from '#shared/agents.ts';
import type { Workspace } from '../agent.ts';
import { plainText, readTextBytes } from './tools/text-file.ts';

export interface InstalledSkill extends Skill {
  folder: string;
  file: string;
  body: string;
}

const frontMatter = z.object({ name: z.string().optional(), description: z.string().optional() });

/** The skills in `.agents/skills`: a trusted project's, which win on a shared name, and then the user's. */
export async function findSkills({ cwd, trusted }: Workspace, env: NodeJS.ProcessEnv): Promise<InstalledSkill[]> {
  const bases = [trusted ? cwd : undefined, env.HOME ?? env.USERPROFILE].filter((base) => base !== undefined);
  const found = await Promise.all(bases.map((base) => skillsIn(join(base, '.agents', 'skills'))));
  return found.flat().filter((skill, index, all) => all.findIndex(({ name }) => name === skill.name) === index);
}

async function skillsIn(root: string): Promise<InstalledSkill[]> {
  const names = await readdir(root).catch((): string[] => []);
  const skills = await Promise.all(names.toSorted().map((name) => readSkill(root, name).catch(() => undefined)));
  return skills.filter((skill) => skill !== undefined);
}

async function readSkill(root: string, folderName: string): Promise<InstalledSkill | undefined> {
  const folder = join(root, folderName);
  const fileName = (await readdir(folder)).find((name) => name.toLowerCase() === 'skill.md');
  if (!fileName) return undefined;
  const file = join(folder, fileName);
  const text = plainText(await readTextBytes(file));
  const [header = '', yaml = ''] = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  // The failsafe schema reads every value as text. A header that is not quite YAML still leaves a usable skill.
  const fields = frontMatter.safeParse(parse(yaml, { schema: 'failsafe', logLevel: 'silent' })).data;
  const body = text.slice(header.length).trim();
  return { name: fields?.name || folderName, description: fields?.description?.trim() ?? '', folder, file, body };
}
