import { z } from 'zod';
import { CLAUDE } from '#shared/agents.ts';
import { NoticeError, noticeOf, type Notice } from '#shared/notices/notice.ts';
import type { Profile } from '#shared/profiles.ts';
import type { Rows } from '#shared/routing/route.ts';
import { rowsSchema } from '#shared/routing/rows-schema.ts';
import { DEFAULT_TEAM, rolesOf, type Library, type Role, type Team } from '#shared/teams.ts';
import { parsePin } from '../profiles/profile-format.ts';
import { parseJson, validate } from '../storage/text-files.ts';
import { sprint } from '../teams/built-in/sprint.ts';
import { checkTeam, libraryWith } from '../teams/library.ts';
import { idOfFile, parseRole, parseTeam } from '../teams/team-files.ts';
import { CONFIG_FOLDER, PIN_FILE, PROJECT_FILE, ROUTES_FILE, type ConfigFiles } from './config-files.ts';

const settingsSchema = z.strictObject({
  name: z.string().trim().default(''),
  description: z.string().default(''),
  team: z.string().trim().toLowerCase().default(DEFAULT_TEAM),
  agent: z.string().trim().min(1).default(CLAUDE),
  /** Naming a command does not allow it: each user approves it, in their own data. */
  check: z.string().trim().optional(),
});
export type ProjectSettings = z.infer<typeof settingsSchema>;

const routesSchema = z.strictObject({ roles: rowsSchema.default({}) });

export interface ProjectConfig {
  settings: ProjectSettings;
  rows: Rows;
  pin?: Profile;
  library: Library;
  team: Team;
  roles: Role[];
  /** From `role <id>` or `team <id>` to the file that defines it. */
  sources: Map<string, string>;
  /** By file. */
  problems: Map<string, Notice>;
  /** A problem in a file that decides who answers. Running on defaults instead would break the table's promise. */
  blocker?: Notice;
}

export function parseConfig(files: ConfigFiles): ProjectConfig {
  const problems = new Map<string, Notice>();
  const sources = new Map<string, string>();

  function read<Value>(name: string, parse: (file: string, text: string) => Value): Value | undefined {
    const text = files[name];
    try {
      if (typeof text === 'object') throw new NoticeError(text);
      return text === undefined ? undefined : parse(`${CONFIG_FOLDER}/${name}`, text);
    } catch (error) {
      problems.set(name, noticeOf(error));
      return undefined;
    }
  }
  function readAll<Item>(kind: string, parse: (file: string, text: string) => Item): Item[] {
    const names = Object.keys(files).filter((name) => name.startsWith(`${kind}s`));
    for (const name of names) sources.set(`${kind} ${idOfFile(name)}`, name);
    return names.flatMap((name) => read(name, parse) ?? []);
  }
  const json =
    <Value>(schema: z.ZodType<Value>) =>
    (file: string, text: string): Value =>
      validate(file, parseJson(file, text), schema);

  const settings = read(PROJECT_FILE, json(settingsSchema)) ?? settingsSchema.parse({});
  const rows = read(ROUTES_FILE, json(routesSchema))?.roles ?? {};
  const pin = read(PIN_FILE, parsePin);
  const ownRoles = readAll('role', parseRole);
  const ownTeams = readAll('team', (file, text) => {
    const team = parseTeam(file, text);
    checkTeam(file, team, libraryWith(ownRoles).roles);
    return team;
  });
  const library = libraryWith(ownRoles, ownTeams);

  const chosen = library.teams.find(({ id }) => id === settings.team);
  if (!chosen && !sources.has(`team ${settings.team}`)) {
    problems.set(PROJECT_FILE, { code: 'teamUnknown', team: settings.team, known: library.teams.map(({ id }) => id) });
  }
  const team = chosen ?? sprint;
  const roles = rolesOf(team, library.roles);
  const teamFiles = [`team ${settings.team}`, ...roles.map(({ id }) => `role ${id}`)].flatMap(
    (key) => sources.get(key) ?? [],
  );
  const blocker = [PROJECT_FILE, ROUTES_FILE, 'roles', 'teams', ...teamFiles]
    .map((name) => problems.get(name))
    .find(Boolean);
  return { settings, rows, pin, library, team, roles, sources, problems, blocker };
}
