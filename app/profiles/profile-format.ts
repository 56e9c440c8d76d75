import { z } from 'zod';
import { NoticeError, noticeOf, type Notice } from '#shared/notices/notice.ts';
import { ROUTE_PREFIXES, routeText, type Profile, type ProfileRoute } from '#shared/profiles.ts';
import { jsonText, parseJson, validate } from '../storage/text-files.ts';

export const PROFILE_KIND = 'relevo.profile';
export const ORCHESTRATOR = 'orchestrator';

const storedRoute = z.strictObject({ model: z.string().optional(), effort: z.string().trim().optional() });
type StoredRoute = z.infer<typeof storedRoute>;

/** A profile in the profiles file, in a pin and in an export. Any other field, such as a key, is refused. */
export const storedProfile = z.strictObject({
  name: z.string().trim().min(1),
  orchestrator: storedRoute.optional(),
  roles: z.record(z.string().trim().toLowerCase(), storedRoute).default({}),
});
export type StoredProfile = z.infer<typeof storedProfile>;

/** Splits `provider/model`. The model may have slashes of its own, as OpenRouter's do. */
export function parseRoute(entry: string, text: string): ProfileRoute {
  const route = text.trim();
  const [prefix = '', ...rest] = route.split('/');
  const model = rest.join('/').trim();
  if (/<.*>/.test(route)) throw new NoticeError({ code: 'routePlaceholder', entry, route });
  if (!prefix || !model) throw new NoticeError({ code: 'routeWithoutProvider', entry, route });
  const lowerPrefix = prefix.trim().toLowerCase();
  if (lowerPrefix === 'openai') throw new NoticeError({ code: 'routeBareOpenAi', entry, model });
  const agent = [...ROUTE_PREFIXES].find(([, known]) => known === lowerPrefix)?.[0] ?? prefix.trim();
  return { agent, model };
}

/** A route that cannot be read is left out, and named among the problems. */
export function fromStored({ name, orchestrator, roles }: StoredProfile): { profile: Profile; problems: Notice[] } {
  const problems: Notice[] = [];
  const read = ([entry, { model, effort }]: [string, StoredRoute]): [string, ProfileRoute][] => {
    try {
      return [[entry, { ...(model === undefined ? {} : parseRoute(entry, model)), ...(effort && { effort }) }]];
    } catch (error) {
      problems.push(noticeOf(error));
      return [];
    }
  };
  const profile = {
    name,
    orchestrator: orchestrator && read([ORCHESTRATOR, orchestrator])[0]?.[1],
    roles: Object.fromEntries(Object.entries(roles).flatMap(read)),
  };
  return { profile, problems };
}

export function toStored({ name, orchestrator, roles }: Profile): StoredProfile {
  const write = (route: ProfileRoute): StoredRoute => ({
    model: routeText(route) ?? route.model,
    effort: route.effort,
  });
  return {
    name,
    orchestrator: orchestrator && write(orchestrator),
    roles: Object.fromEntries(Object.entries(roles).map(([role, route]) => [role, write(route)])),
  };
}

export function profileText(profile: Profile): string {
  return jsonText({ kind: PROFILE_KIND, ...toStored(profile) });
}

const pinSchema = storedProfile.extend({ kind: z.literal(PROFILE_KIND).optional() });

/** A pin is followed whole or not at all. */
export function parsePin(file: string, text: string): Profile {
  const { profile, problems } = fromStored(validate(file, parseJson(file, text), pinSchema));
  if (problems[0]) throw new NoticeError(problems[0]);
  return profile;
}
