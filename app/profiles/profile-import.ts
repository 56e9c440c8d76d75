import { z } from 'zod';
import type { AgentStatus } from '#shared/agents.ts';
import { NoticeError, noticeOf, type Notice } from '#shared/notices/notice.ts';
import type { Profile, ProfileRoute } from '#shared/profiles.ts';
import { parseJson, refuseIfLarger, validate } from '../storage/text-files.ts';
import { libraryWith } from '../teams/library.ts';
import { ORCHESTRATOR, PROFILE_KIND, parseRoute, storedProfile } from './profile-format.ts';
import { routeProblem } from './profile-problems.ts';

const GENTLE_ROLES = new Map([
  ['gentle-ai-explore', 'explorer'],
  ['gentle-ai-worker', 'worker'],
  ['gentle-ai-verify', 'verifier'],
]);
const THINKING_LEVELS = new Set(['auto', 'off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']);

const entries = z.record(z.string(), z.unknown());
type Entries = z.infer<typeof entries>;
const entrySchema = z.union([
  z.string().transform((model) => ({ model, thinking: undefined, effort: undefined })),
  z.object({ model: z.string().nullish(), thinking: z.unknown().optional(), effort: z.unknown().optional() }),
]);

/** Reads Relevo's own export and Gentle Shell's four files. Only models and efforts are taken, so no credential is. */
export function readProfiles(
  { fileName, text, name }: { fileName: string; text: string; name?: string },
  agents: readonly AgentStatus[],
): { profiles: Profile[]; skipped: Notice[] } {
  refuseIfLarger(fileName, text.length);
  const found = namedEntries(fileName, parseJson(fileName, text));
  const skipped: Notice[] = [];
  const profiles = found.flatMap(([ownName, routes]) => {
    const several = found.length > 1;
    const fallback = fileName.replace(/^.*[\\/]|\.json$/gi, '');
    const profile: Profile = { name: (several ? ownName : (name ?? ownName)) ?? fallback, roles: {} };
    for (const [key, value] of Object.entries(routes)) {
      const entry = several ? `${profile.name}: ${key}` : key;
      const route = readEntry(entry, value, agents, skipped);
      if (!route) continue;
      const role = GENTLE_ROLES.get(key.trim().toLowerCase()) ?? key.trim().toLowerCase();
      if (role === ORCHESTRATOR) profile.orchestrator = route;
      else profile.roles = { ...profile.roles, [role]: route };
      const isKnown = role === ORCHESTRATOR || libraryWith().roles.some(({ id }) => id === role);
      if (!isKnown) skipped.push({ code: 'routeRoleUnknown', entry, role });
    }
    if (profile.orchestrator ?? Object.keys(profile.roles).length > 0) return [profile];
    skipped.push({ code: 'profileEmpty', name: profile.name });
    return [];
  });
  return { profiles, skipped };
}

function namedEntries(file: string, content: unknown): [name: string | undefined, Entries][] {
  const fields = validate(file, content, entries);
  switch (fields.kind) {
    case PROFILE_KIND: {
      const { name, orchestrator, roles } = validate(file, fields, storedProfile);
      return [[name, { ...(orchestrator && { orchestrator }), ...roles }]];
    }
    case 'gentle-pi.agent_model_profile': {
      const { name, config } = validate(
        file,
        fields,
        z.object({ name: z.string().trim().optional(), config: entries }),
      );
      return [[name || undefined, config]];
    }
    case 'gentle-pi.agent_model_profiles':
      return Object.entries(validate(file, fields, z.object({ profiles: z.record(z.string(), entries) })).profiles);
    case undefined:
      if (!('model_profiles' in fields)) return [[undefined, fields]];
      return [[undefined, validate(file, fields, z.object({ model_profiles: entries })).model_profiles]];
    default:
      throw new NoticeError({ code: 'notAProfile', file });
  }
}

function readEntry(
  entry: string,
  value: unknown,
  agents: readonly AgentStatus[],
  skipped: Notice[],
): ProfileRoute | undefined {
  const { model, thinking, effort: olderEffort } = entrySchema.safeParse(value).data ?? {};
  const levels = [thinking, olderEffort].flatMap((level) =>
    typeof level === 'string' ? level.trim().toLowerCase() : [],
  );
  const effort = levels.find((level) => THINKING_LEVELS.has(level)) ?? levels.at(-1);
  // Whatever stands where a route should, such as a token, is named by its key alone and never echoed.
  const looksLikeSecret = /key|token|secret|password/i.test(entry) && !model?.includes('/');
  if (looksLikeSecret || (!model && !effort)) return void skipped.push({ code: 'routeUnreadable', entry });
  try {
    const parsed = model ? parseRoute(entry, model) : {};
    const agent = agents.find(({ id }) => id.toLowerCase() === parsed.agent?.toLowerCase())?.id ?? parsed.agent;
    const route = { ...parsed, ...(agent && { agent }) };
    const problem = routeProblem(entry, { ...route, effort }, agents);
    if (!problem) return { ...route, ...(effort && { effort }) };
    skipped.push(problem);
    return problem.code === 'routeEffortAbsent' ? route : undefined;
  } catch (error) {
    return void skipped.push(noticeOf(error));
  }
}
