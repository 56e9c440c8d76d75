import type { ReactNode } from 'react';
import { formatWindow } from '#shared/context-window.ts';
import { composerMessages } from '#shared/messages/composer.ts';
import { countText } from '../chat/format.ts';
import { useChat } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';

/** How full the last call's context was, and what the whole chat has spent. */
export function TokenLine(): ReactNode {
  const t = useMessages(composerMessages);
  const language = useLanguage();
  const { used, window } = useChat((chat) => chat.context);
  const total = useChat((chat) => chat.totalTokens);
  // What «Aparte» spends is counted in its chat.
  const isAside = useChat((chat) => chat.aside !== undefined);
  const share = used !== undefined && window ? used / window.tokens : undefined;
  const occupancy = (tokens: number): string =>
    window
      ? t.occupancyOf(countText(tokens, language), formatWindow(window), Math.round((100 * tokens) / window.tokens))
      : t.occupancy(countText(tokens, language));
  return (
    <p className="flex h-4 justify-between gap-3 px-1 text-xs text-muted tabular-nums">
      {used === undefined && total === 0 ? (
        <span className="truncate">{t.keys}</span>
      ) : (
        <>
          <span className={`truncate ${share !== undefined && share > 0.85 ? 'text-warning' : ''}`}>
            {used !== undefined && occupancy(used)}
          </span>{' '}
          {!isAside && <span className="shrink-0">{t.total(countText(total, language))}</span>}
        </>
      )}
    </p>
  );
}
