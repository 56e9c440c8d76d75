import type { ReactNode } from 'react';
import { usageMessages } from '#shared/messages/usage.ts';
import { own } from '#shared/routing/route.ts';
import type { UsageGroup, UsageRow } from '#shared/views.ts';
import { countText, durationText, momentText } from '../chat/format.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { useRoleColor } from '../state/project-store.ts';
import { costText, figuresOf, type Figures } from './figures.ts';
import { Bar } from './meter.tsx';

export function Totals({ figures }: { figures: Figures }): ReactNode {
  const t = useMessages(usageMessages);
  const language = useLanguage();
  const facts = [
    [t.tokens, countText(figures.tokens, language)],
    [t.cacheReads, countText(figures.cacheRead, language)],
    [t.time, durationText(figures.milliseconds)],
    [figures.costIsEquivalent ? t.equivalentCost : t.cost, costText(figures, language)],
  ].filter(([, figure]) => figure);
  return (
    <dl aria-label={t.totals} className="grid grid-cols-2 gap-x-3 gap-y-2.5">
      {facts.map(([term, figure]) => (
        <div key={term}>
          <dt className="text-xs text-muted">{term}</dt>
          <dd className="text-lg font-semibold tabular-nums">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A bar chart of tokens, with each bar's other figures under it. */
export function Breakdown({ rows, group }: { rows: UsageRow[]; group: UsageGroup }): ReactNode {
  const t = useMessages(usageMessages);
  const language = useLanguage();
  const colorOf = useRoleColor();
  const bars = rows.map((row) => ({
    row,
    label: own(t.errands, row.role ?? '') ?? row.label,
    figures: figuresOf([row]),
  }));
  const most = Math.max(1, ...bars.map(({ figures }) => figures.tokens));
  return (
    <ul aria-label={t.breakdown} className="flex flex-col gap-3">
      {bars.map(({ row, label, figures }) => (
        <li key={row.key} className="tabular-nums">
          <p className="flex justify-between gap-2">
            <span title={label} className="truncate">
              {label}
            </span>{' '}
            <span className="font-medium">{countText(figures.tokens, language)}</span>
          </p>
          <Bar share={figures.tokens / most} color={row.role ? colorOf(row.role) : 'var(--color-accent)'} />
          <p className="flex justify-between gap-2 text-xs text-muted">
            <span>
              {[
                group === 'turn' ? momentText(row.startedAt, language) : t.turns(row.turns),
                durationText(row.milliseconds),
                t.cached(countText(row.cacheRead, language)),
              ].join(' · ')}
            </span>{' '}
            <span className="shrink-0">{costText(figures, language)}</span>
          </p>
        </li>
      ))}
    </ul>
  );
}
