import { ChevronRight } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { CopyButton } from '../ui/copy-button.tsx';
import { chatMessages } from '#shared/messages/chat.ts';
import { useMessages } from '../state/language.ts';

export const COLUMN = 'mx-auto w-full max-w-196 px-3';

export const LINE = 'flex min-h-7 max-w-full items-center gap-2 rounded-md text-left text-muted';

interface CardProps {
  icon: ReactNode;
  title: string;
  /** It is waiting for the user. */
  asking?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Card({ icon, title, asking, actions, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <div
      role="group"
      aria-labelledby={id}
      className={`my-2 flex flex-col gap-2.5 rounded-xl border bg-raised p-3.5 ${asking ? 'border-accent/45' : ''}`}
    >
      <div className="flex gap-2">
        <span className={`mt-0.5 ${asking ? 'text-accent' : ''}`}>{icon}</span>
        <p id={id} className="min-w-0 font-medium whitespace-pre-line wrap-anywhere">
          {title}
        </p>
      </div>
      {children}
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

interface FoldProps {
  icon?: ReactNode;
  summary: ReactNode;
  initiallyOpen?: boolean;
  /** Rendered only while open. Without any, the line is plain. */
  children?: ReactNode;
}

/** One grey line that expands. */
export function Fold({ icon, summary, initiallyOpen = false, children }: FoldProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? initiallyOpen;
  if (!children) {
    return (
      <div className={LINE}>
        {icon}
        {summary}
      </div>
    );
  }
  return (
    <div>
      <button type="button" aria-expanded={open} className={`${LINE} hover:text-ink`} onClick={() => setChosen(!open)}>
        {icon}
        {summary}
        <ChevronRight className={`-ml-1 size-3.5! transition-transform ${open ? 'rotate-90' : ''}`} />
      </button>
      {open && <div className="mt-0.5 mb-2 flex flex-col gap-2">{children}</div>}
    </div>
  );
}

/** Text exactly as it is: a command, its output, a packet. `whole` never scrolls, for what the user must approve. */
export function Verbatim({ text, whole }: { text: string; whole?: boolean }): ReactNode {
  const t = useMessages(chatMessages);
  return (
    <div className="group relative">
      <pre
        tabIndex={whole ? undefined : 0}
        className={`rounded-lg border bg-sunken py-2 pr-9 pl-3 font-mono text-[12px]/5 whitespace-pre-wrap wrap-anywhere ${whole ? '' : 'max-h-80 overflow-y-auto text-soft'}`}
      >
        {text}
      </pre>
      <div className={`absolute top-1 right-2 ${ON_HOVER}`}>
        <CopyButton label={t.copy} text={text} />
      </div>
    </div>
  );
}

/** For a control inside a `group`. */
export const ON_HOVER = 'opacity-0 transition-opacity group-hover:opacity-100 focus-within:opacity-100';
