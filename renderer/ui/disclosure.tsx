import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface DisclosureProps {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}

/** The part of a form that most people can leave closed. */
export function Disclosure({ summary, open, children }: DisclosureProps): ReactNode {
  return (
    <details open={open} className="group/disclosure">
      <summary className="flex w-fit cursor-default items-center gap-1 rounded font-medium text-soft group-open/disclosure:mb-2 hover:text-ink">
        <ChevronRight className="transition-transform group-open/disclosure:rotate-90" />
        {summary}
      </summary>
      {children}
    </details>
  );
}
