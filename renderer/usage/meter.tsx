import type { ReactNode } from 'react';

/** @param share From 0 to 1. The figure that it draws is always written beside it. */
export function Bar({ share, color }: { share: number; color: string }): ReactNode {
  return (
    <div aria-hidden className="my-1 h-1.5 overflow-hidden rounded-full bg-hover">
      <div className="h-full rounded-full" style={{ width: `${Math.min(share, 1) * 100}%`, background: color }} />
    </div>
  );
}

/** How much of a limit is used. */
export function Meter({ label, figure, share }: { label: string; figure?: string; share?: number }): ReactNode {
  return (
    <>
      <p className="flex justify-between gap-2">
        <span className="truncate">{label}</span> <span className="shrink-0 tabular-nums">{figure}</span>
      </p>
      {share !== undefined && <Bar share={share} color={`var(--color-${share >= 0.9 ? 'attention' : 'accent'})`} />}
    </>
  );
}
