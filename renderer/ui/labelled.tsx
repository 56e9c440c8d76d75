import type { ReactNode } from 'react';

interface LabelledProps {
  label: string;
  hint?: string;
  children: ReactNode;
}

/** The visible label of a control that already has an accessible one, laid out like a `TextField`. */
export function Labelled({ label, hint, children }: LabelledProps): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <span aria-hidden className="font-medium">
        {label}
      </span>
      <div className="flex min-h-8 items-center">{children}</div>
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </div>
  );
}
