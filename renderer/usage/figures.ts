import type { Language } from '#shared/messages/catalog.ts';
import type { UsageRow } from '#shared/views.ts';

export type Figures = Pick<UsageRow, 'cacheRead' | 'milliseconds' | 'cost' | 'costIsEquivalent' | 'costIsPartial'> & {
  tokens: number;
};

/** Cache reads are shown apart: they dwarf the rest and cost a fraction of it. */
export function figuresOf(rows: readonly UsageRow[]): Figures {
  const sum = (pick: (row: UsageRow) => number): number => rows.reduce((total, row) => total + pick(row), 0);
  return {
    tokens: sum((row) => row.input + row.cacheWrite + row.output),
    cacheRead: sum((row) => row.cacheRead),
    milliseconds: sum((row) => row.milliseconds),
    cost: rows.some((row) => row.cost !== undefined) ? sum((row) => row.cost ?? 0) : undefined,
    costIsEquivalent: rows.some((row) => row.costIsEquivalent),
    costIsPartial: rows.some((row) => row.costIsPartial || row.cost === undefined),
  };
}

/** Absent when no turn reported one: an unknown cost is never shown as zero. */
export function costText({ cost, costIsEquivalent, costIsPartial }: Figures, language: Language): string | undefined {
  if (cost === undefined) return undefined;
  const digits = cost > 0 && cost < 0.01 ? 4 : 2;
  const amount = cost.toLocaleString(language, { style: 'currency', currency: 'USD', maximumFractionDigits: digits });
  return `${costIsEquivalent ? '≈ ' : ''}${amount}${costIsPartial ? ' +' : ''}`;
}
