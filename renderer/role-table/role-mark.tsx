import type { ReactNode } from 'react';
import { roleColor } from '../state/project-store.ts';

/** A role's place in the relay, in its colour. */
export function RoleMark({ index, number = index + 1 }: { index: number; number?: number }): ReactNode {
  return (
    <span
      aria-hidden
      style={{ color: roleColor(index) }}
      className="relative grid size-6 shrink-0 place-items-center rounded-full bg-[color-mix(in_srgb,currentColor_10%,var(--color-raised))] text-xs font-semibold tabular-nums ring ring-current/25 ring-inset"
    >
      {number}
    </span>
  );
}
