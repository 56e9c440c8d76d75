import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: ReactNode;
  title: string;
  /** What to do next. */
  hint: string;
  children?: ReactNode;
}

export function EmptyState({ icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex max-w-80 flex-col items-center gap-1 px-5 py-10 text-center">
      <div className="mb-2 grid size-9 place-items-center rounded-lg bg-hover text-muted">{icon}</div>
      <p className="font-medium">{title}</p>
      <p className="text-muted">{hint}</p>
      {children && <div className="mt-3 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
