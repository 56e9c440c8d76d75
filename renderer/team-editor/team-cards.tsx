import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { translated } from '#shared/messages/built-ins.ts';
import { rolesOf, type Library, type Team } from '#shared/teams.ts';
import { useLanguage } from '../state/language.ts';
import { roleColor } from '../state/project-store.ts';
import { ChoiceCards } from '../ui/choice-cards.tsx';

interface TeamCardsProps {
  label: string;
  library: Library;
  value: string | undefined;
  onChange: (team: string) => void;
}

export function TeamCards({ library, ...rest }: TeamCardsProps): ReactNode {
  const language = useLanguage();
  const cards = library.teams
    .map((team) => translated(team, language))
    .map((team) => ({
      value: team.id,
      label: team.name,
      detail: (
        <>
          {team.description}
          <Track team={team} library={library} />
        </>
      ),
    }));
  return <ChoiceCards {...rest} cards={cards} />;
}

function Track({ team, library }: { team: Team; library: Library }): ReactNode {
  return (
    <span className="mt-2 mb-0.5 flex flex-wrap items-center gap-1">
      {rolesOf(team, library.roles).map((role, index) => (
        <span key={role.id} className="flex items-center gap-1">
          {index > 0 && <ChevronRight className="size-3!" />}
          <span className="flex items-center gap-1.5 rounded-full border bg-raised px-2 py-0.5 text-xs font-medium text-soft">
            <span style={{ background: roleColor(index) }} className="size-1.5 rounded-full" />
            {role.name}
          </span>
        </span>
      ))}
    </span>
  );
}
