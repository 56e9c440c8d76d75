import { FilePen, FileText, Globe, ListChecks, Search, Terminal, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { subjectOf } from '#shared/actions.ts';
import type { Action } from '#shared/turns.ts';
import { FileDiff } from '../../diff/file-diff.tsx';
import { Verbatim } from '../layout.tsx';

export const ACTION_ICONS: Record<Action['kind'], ReactNode> = {
  read: <FileText />,
  search: <Search />,
  edit: <FilePen />,
  command: <Terminal />,
  web: <Globe />,
  internal: <ListChecks />,
  other: <Wrench />,
};

export function ActionSummary({ verb, action }: { verb: string; action: Action }): ReactNode {
  return (
    <>
      <span className="max-w-56 shrink-0 truncate">{verb}</span>{' '}
      <span className="truncate font-mono text-[12px]">{subjectOf(action).slice(0, 200)}</span>
    </>
  );
}

/** All of it: every diff, or the whole command. */
export function ActionDetail({ action }: { action: Action }): ReactNode {
  if (action.kind === 'edit') return action.files.map((file, index) => <FileDiff key={index} {...file} />);
  const subject = subjectOf(action);
  return (
    <>
      {action.kind === 'command' && action.reason && <p className="text-soft">{action.reason}</p>}
      {subject && <Verbatim text={subject} whole={action.kind === 'command'} />}
    </>
  );
}
