import { profileMessages } from '#shared/messages/profiles.ts';
import type { ProfileSource } from '#shared/profiles.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';

/** A profile's name as it is shown: the starting profiles have theirs translated. */
export function useProfileLabel(): (name: string) => string {
  const t = useMessages(profileMessages);
  const profiles = useApp((app) => app.profiles);
  return (name) => {
    const starter = profiles.find((profile) => profile.name === name)?.starter;
    return starter ? t.starters[starter] : name;
  };
}

export function useProfileInForce(): { name: string; label: string; source: ProfileSource } | undefined {
  const labelOf = useProfileLabel();
  const profile = useChat((chat) => chat.profile);
  return profile && { ...profile, label: labelOf(profile.name) };
}
