import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { EntryOf } from '#shared/transcript.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useLanguage, useMessages } from '../../state/language.ts';
import { useRoleColor } from '../../state/project-store.ts';
import { countText, durationText } from '../format.ts';
import { Card } from '../layout.tsx';
import { DocumentButton } from './relay.tsx';

export function SprintCard({ entry }: { entry: EntryOf<'sprint'> }): ReactNode {
  const t = useMessages(cardMessages);
  const language = useLanguage();
  const colorOf = useRoleColor();
  const figures = [
    durationText(entry.milliseconds),
    t.tokens(countText(entry.tokens, language)),
    t.reworks(entry.reworks),
  ];
  return (
    <div className="mt-4">
      <Card icon={<Flag className="text-success" />} title={t.sprintFinished}>
        {entry.goal && <p className="line-clamp-4 text-base wrap-anywhere">{entry.goal}</p>}
        <ol className="flex flex-col gap-2">
          {entry.steps.map(({ role, summary }, index) => (
            <li key={index} style={{ borderColor: colorOf(role.id) }} className="border-l-2 pl-3 text-soft *:text-sm">
              <p style={{ color: colorOf(role.id) }} className="font-medium">
                {role.name}
              </p>
              <Markdown text={summary} />
            </li>
          ))}
        </ol>
        {entry.documents.length > 0 && (
          <div className="-mx-2 flex flex-wrap">
            {entry.documents.map((path) => (
              <DocumentButton key={path} path={path} />
            ))}
          </div>
        )}
        <p className="border-t pt-2.5 text-xs text-muted">{figures.join(' · ')}</p>
      </Card>
    </div>
  );
}
