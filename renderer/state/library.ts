import { useMemo } from 'react';
import { translated } from '#shared/messages/built-ins.ts';
import type { Library } from '#shared/teams.ts';
import { useLanguage } from './language.ts';
import { useProject } from './project-store.ts';

/** The project's roles and teams, with the built-in ones in the user's language. */
export function useLibrary(): Library {
  const { roles, teams } = useProject((project) => project.library);
  const language = useLanguage();
  return useMemo(
    () => ({
      roles: roles.map((role) => translated(role, language)),
      teams: teams.map((team) => translated(team, language)),
    }),
    [roles, teams, language],
  );
}

export function useTeamName(): string {
  const team = useProject((project) => project.team);
  return (useLibrary().teams.find(({ id }) => id === team.id) ?? team).name;
}
