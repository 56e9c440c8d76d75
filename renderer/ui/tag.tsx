import type { ReactNode } from 'react';

export function Tag({ accent, children }: { accent?: boolean; children: ReactNode }): ReactNode {
  const look = accent ? 'bg-accent/10 text-accent' : 'bg-hover text-soft';
  return <span className={`shrink-0 rounded px-1.5 py-px text-xs font-medium ${look}`}>{children}</span>;
}
