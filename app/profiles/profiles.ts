import { join } from 'node:path';
import { z } from 'zod';
import { NoticeError, type Notice } from '#shared/notices/notice.ts';
import type { Profile, ProfileView } from '#shared/profiles.ts';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import { SettingsFile } from '../storage/settings-file.ts';
import { fromStored, storedProfile, toStored, type StoredProfile } from './profile-format.ts';
import { readProfiles } from './profile-import.ts';
import { profileProblems } from './profile-problems.ts';
import { starterProfiles } from './starters.ts';

const schema = z.object({
  active: z.string().optional(),
  /** A starting profile as it was when it was activated. Built anew, it would move to whichever agent signs in. */
  activeStarter: storedProfile.optional(),
  profiles: z.array(storedProfile).default([]),
});
const STARTERS = ['economical', 'balanced', 'best'] as const;

/** `Económico` typed on macOS and on Linux is one name, and so is `económico`. */
const sameName = (a: string, b: string): boolean =>
  a.trim().localeCompare(b.trim(), 'en', { sensitivity: 'accent' }) === 0;

const isActive = (active?: string, name = ''): boolean => active !== undefined && sameName(active, name);

/** The user's named profiles, and the three starting ones. */
export class Profiles {
  readonly file: SettingsFile<z.infer<typeof schema>>;
  readonly #agents: AgentRegistry;

  constructor(home: string, agents: AgentRegistry) {
    this.file = new SettingsFile(join(home, 'profiles.json'), schema);
    this.#agents = agents;
  }

  list(): ProfileView[] {
    const agents = this.#agents.list();
    const { activeStarter, profiles } = this.file.value;
    const view = (stored: StoredProfile): ProfileView => {
      const { profile, problems } = fromStored(stored);
      return { ...profile, problems: [...problems, ...profileProblems(profile, agents)] };
    };
    const built = starterProfiles(agents);
    const starters = STARTERS.flatMap((starter) =>
      activeStarter?.name === starter
        ? [{ ...view(activeStarter), starter }]
        : built.filter(({ name }) => name === starter),
    );
    return [...starters, ...profiles.map(view)];
  }

  get active(): Profile | undefined {
    const { active } = this.file.value;
    return active === undefined ? undefined : this.list().find(({ name }) => sameName(name, active));
  }

  find(name: string): ProfileView {
    const all = this.list();
    const profile = all.find((candidate) => sameName(candidate.name, name));
    if (profile) return profile;
    throw new NoticeError(this.file.problem ?? { code: 'unknownName', name, known: all.map((known) => known.name) });
  }

  /** A copy of a profile that can be followed whole. */
  async usable(name: string): Promise<Profile> {
    await this.#agents.inspect('to-list');
    const { problems, starter: _starter, ...profile } = this.find(name);
    if (problems[0]) throw new NoticeError(problems[0]);
    return profile;
  }

  save(profile: Profile, replaces?: string): void {
    const stored = toStored(profile);
    const [problem] = fromStored(stored).problems;
    if (problem) throw new NoticeError(problem);
    const replaced = replaces === undefined ? undefined : this.#findSaved(replaces);
    this.#changeSaved(({ active, profiles }) => {
      const index = profiles.findIndex(({ name }) => name === replaced);
      const others = [...STARTERS, ...profiles.filter((_, at) => at !== index).map(({ name }) => name)];
      if (others.some((name) => sameName(name, profile.name)))
        throw new NoticeError({ code: 'nameTaken', name: profile.name });
      if (index === -1) return { active, profiles: [...profiles, stored] };
      return { active: isActive(active, replaced) ? profile.name : active, profiles: profiles.with(index, stored) };
    });
  }

  remove(name: string): void {
    const removed = this.#findSaved(name);
    this.#changeSaved(({ active, profiles }) => ({
      active: isActive(active, removed) ? undefined : active,
      profiles: profiles.filter((profile) => profile.name !== removed),
    }));
  }

  async activate(name: string | null): Promise<void> {
    const profile = name === null ? undefined : await this.usable(name);
    const activeStarter = profile && this.find(profile.name).starter && toStored(profile);
    this.file.update(({ profiles }) => ({ active: profile?.name, activeStarter, profiles }));
  }

  /** Replaces nothing: a name that is taken gets a number. */
  async import(file: {
    fileName: string;
    text: string;
    name?: string;
  }): Promise<{ imported: string[]; skipped: Notice[] }> {
    await this.#agents.inspect('to-list');
    const { profiles: found, skipped } = readProfiles(file, this.#agents.list());
    const imported: string[] = [];
    if (found.length === 0) return { imported, skipped };
    this.#changeSaved(({ active, profiles }) => {
      const taken = [...STARTERS, ...profiles.map(({ name }) => name)];
      const isTaken = (name: string): boolean => [...taken, ...imported].some((other) => sameName(other, name));
      const added = found.map((profile) => {
        let { name } = profile;
        for (let copy = 2; isTaken(name); copy++) name = `${profile.name} ${copy}`;
        imported.push(name);
        return toStored({ ...profile, name });
      });
      return { active, profiles: [...profiles, ...added] };
    });
    return { imported, skipped };
  }

  #changeSaved(change: (value: z.infer<typeof schema>) => z.infer<typeof schema>): void {
    this.file.update((value) => ({ activeStarter: value.activeStarter, ...change(value) }));
  }

  #findSaved(name: string): string {
    const profile = this.find(name);
    if (profile.starter) throw new NoticeError({ code: 'builtInKept', name: profile.name });
    return profile.name;
  }
}
