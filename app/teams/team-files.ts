import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { idFrom } from '#shared/ids.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { roleSchema, teamSchema } from '#shared/team-schemas.ts';
import type { Role, Team } from '#shared/teams.ts';
import { FORMAT_VERSION, explain, validate } from '../storage/text-files.ts';

const FRONT_MATTER = /^---[ \t]*\n(?<fields>[^]*?)^---[ \t]*(?:\n|$)(?<body>[^]*)/m;

/** An exported or drafted team carries the roles that its reader would not have. */
const bundleSchema = teamSchema.extend({ roles: z.array(roleSchema).default([]) });

/** A role's or a team's id is its file's name, so `Diseño UX.md` is `diseno-ux`. */
export function idOfFile(file: string): string {
  return idFrom(file.replace(/^.*[\\/]|\.\w+$/g, ''));
}

export function parseRole(file: string, text: string): Role {
  const match = FRONT_MATTER.exec(withLineFeeds(text).trim());
  if (match?.index !== 0) throw new NoticeError({ code: 'frontMatterMissing', file });
  const { fields = '', body } = match.groups ?? {};
  const { skills, ...rest } = parseFields(file, fields);
  // `skills: a, b` is how agents' own files list them.
  const listed = typeof skills === 'string' ? skills.split(',').filter((skill) => skill.trim()) : skills;
  return validate(file, { ...rest, skills: listed, id: idOfFile(file), instructions: body }, roleSchema);
}

export function roleText(role: Role): string {
  const { id: _id, instructions, ...fields } = plainRole(role);
  return `---\n${stringify({ version: FORMAT_VERSION, ...fields })}---\n\n${instructions}\n`;
}

export function parseTeam(file: string, text: string): Team {
  return validate(file, { ...parseFields(file, text), id: idOfFile(file) }, teamSchema);
}

export function parseBundle(file: string, text: string): { team: Team; roles: Role[] } {
  const { roles, ...team } = validate(file, { ...parseFields(file, text), id: idOfFile(file) }, bundleSchema);
  return { team, roles };
}

export function teamText({ name, description, steps }: Team, roles: Role[] = []): string {
  return stringify({
    version: FORMAT_VERSION,
    name,
    description,
    steps,
    roles: roles.length > 0 ? roles.map(plainRole) : undefined,
  });
}

/** Without what a library adds to it. */
function plainRole(role: Role): Role {
  return roleSchema.strip().parse(role);
}

function parseFields(file: string, text: string): Record<string, unknown> {
  try {
    // A key with nothing after it is one that its author left blank. `yes` and `no` are what YAML 1.1 makes of them.
    const fields: unknown = parse(withLineFeeds(text), (_key, value) => value ?? undefined, {
      version: '1.1',
      logLevel: 'error',
    });
    return z.record(z.string(), z.unknown()).parse(fields ?? {});
  } catch (error) {
    throw error instanceof z.ZodError
      ? new NoticeError({ code: 'fieldsExpected', file })
      : explain(error, 'fileMalformed', file);
  }
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
