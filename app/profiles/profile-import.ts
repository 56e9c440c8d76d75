import { z } from 'zod';
import type { AgentStatus } from '#shared/agents.ts';
import { NoticeError, noticeOf, type Notice } from '#shared/notices/notice.ts';
import type { Profile, ProfileRoute } from '#shared/profiles.ts';
import { parseJson, refuseIfLarger, validate } from '../storage/text-files.ts';
import { libraryWith } from '../teams/library.ts';
import { ORCHESTRATOR, PROFILE_KIND, parseRoute } from './profile-format.ts';
import { routeProblem } from './profile-problems.ts';

const GENTLE_ROLES = new Map([
  ['gentle-ai-explore', 'explorer'],
  ['gentle-ai-worker', 'worker'],
  ['gentle-ai-verify', 'verifier'],
]);
const THINKING_LEVELS = ['auto', 'off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];
/** The contract takes names of up to 100 characters, and a taken one gains a number. */
const NAME_CHARACTERS = 90;

const SECRET_FIELD = /key|token|secret|password|auth(?!or)|credential/i;
/** A key's prefix, a URL with a login, or a longer run of letters and digits than any model's name has. */
const SECRET_SHAPE = /\b(sk-|Bearer )|:\/\/.*@|[A-Za-z\d]{28}/;

const entries = z.record(z.string(), z.unknown());
type Entries = z.infer<typeof entries>;

/** An object whose own field names may come in any letter case. */
function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> {
  return z
    .record(z.string().trim().toLowerCase(), z.unknown())
    .transform((value): unknown => value)
    .pipe(z.object(shape));
}

const text = z.string().trim().nullish();
const level = z.coerce.string().trim().toLowerCase().nullish();
const entrySchema = z.preprocess(
  (value) => (typeof value === 'string' ? { model: value } : value),
  fields({ model: text, thinking: level, effort: level }),
);

interface Found {
  name?: string | null;
  /** The one that takes the name that the user gives: a file's only profile, or a store's active one. */
  isMain: boolean;
  routes: Entries;
}

/** Reads Relevo's own export and Gentle Shell's four files. Only models and efforts are taken, so no credential is. */
export function readProfiles(
  file: { fileName: string; text: string; name?: string },
  agents: readonly AgentStatus[],
): { profiles: Profile[]; skipped: Notice[] } {
  refuseIfLarger(file.fileName, file.text.length);
  const found = profilesIn(file.fileName, parseJson(file.fileName, file.text));
  const knownRoles = [ORCHESTRATOR, ...libraryWith().roles.map(({ id }) => id)];
  const skipped: Notice[] = [];
  const profiles = found.flatMap(({ name: ownName, isMain, routes }) => {
    const ownOrFiles = ownName?.trim() || file.fileName.replace(/^.*[\\/]|(?<=[^\\/])\.json$/gi, '');
    const name = (isMain && file.name) || ownOrFiles.slice(0, NAME_CHARACTERS).toWellFormed().trim();
    const taken = new Set<string>();
    const read = Object.entries(routes).flatMap(([key, value]) => {
      const entry = found.length > 1 ? `${name}: ${key}` : key;
      const route = readEntry(entry, SECRET_FIELD.test(key), value, agents, skipped);
      const role = GENTLE_ROLES.get(key.trim().toLowerCase()) ?? key.trim().toLowerCase();
      if (!route) return [];
      if (taken.has(role)) {
        skipped.push({ code: 'routeRepeated', entry, role });
        return [];
      }
      taken.add(role);
      if (!knownRoles.includes(role)) skipped.push({ code: 'routeRoleUnknown', entry, role });
      return [[role, route] as const];
    });
    const { [ORCHESTRATOR]: orchestrator, ...roles } = Object.fromEntries(read);
    if (read.length > 0) return [{ name, orchestrator, roles }];
    skipped.push({ code: 'profileEmpty', name });
    return [];
  });
  return { profiles, skipped };
}

function profilesIn(file: string, content: unknown): Found[] {
  const read = <Shape extends z.ZodRawShape>(shape: Shape): z.infer<z.ZodObject<Shape>> =>
    validate(file, content, fields(shape));
  const { kind, model_profiles: subagents } = read({ kind: level, model_profiles: entries.optional() });
  switch (kind ?? undefined) {
    case PROFILE_KIND: {
      const { name, orchestrator, roles } = read({ name: text, orchestrator: z.unknown().optional(), roles: entries });
      return [{ name, isMain: true, routes: orchestrator ? { orchestrator, ...roles } : roles }];
    }
    case 'gentle-pi.agent_model_profile': {
      const { name, config } = read({ name: text, config: entries });
      return [{ name, isMain: true, routes: config }];
    }
    case 'gentle-pi.agent_model_profiles': {
      const { active, profiles } = read({ active: text, profiles: entries });
      return Object.entries(profiles).map(([name, routes], _, all) => ({
        name,
        isMain: name.normalize() === active?.normalize() || all.length === 1,
        routes: entries.safeParse(routes).data ?? {},
      }));
    }
    case undefined:
      return [{ isMain: true, routes: subagents ?? validate(file, content, entries) }];
    default:
      throw new NoticeError({ code: 'notAProfile', file });
  }
}

function readEntry(
  entry: string,
  isSecretField: boolean,
  value: unknown,
  agents: readonly AgentStatus[],
  skipped: Notice[],
): ProfileRoute | undefined {
  const { model, thinking, effort: olderEffort } = entrySchema.safeParse(value).data ?? {};
  const known = [...THINKING_LEVELS, ...agents.flatMap(({ models }) => models).flatMap(({ efforts }) => efforts)];
  const levels = [thinking, olderEffort].flatMap((given) => given || []);
  const valid = levels.find((given) => known.some((candidate) => candidate.toLowerCase() === given));
  const effort = valid ?? levels[0];
  // Whatever stands where a route should, such as a token, is named by its field alone and never echoed.
  const isSecret = (isSecretField && model && !model.includes('/')) || SECRET_SHAPE.test(`${model} ${effort}`);
  if (isSecret || (!model && !valid)) return void skipped.push({ code: 'routeUnreadable', entry });
  try {
    const parsed = model ? parseRoute(entry, model) : {};
    const agent = agents.find(({ id }) => id.toLowerCase() === parsed.agent?.toLowerCase())?.id ?? parsed.agent;
    const route = { ...parsed, ...(agent && { agent }) };
    const problem = routeProblem(entry, { ...route, effort }, agents);
    if (!problem) return { ...route, ...(valid && { effort: valid }) };
    skipped.push(problem);
    return problem.code === 'routeEffortAbsent' ? route : undefined;
  } catch (error) {
    return void skipped.push(noticeOf(error));
  }
}
