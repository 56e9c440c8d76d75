import { FilePen, FileText, Globe, ListChecks, Search, Terminal, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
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

/** What the action is done to. */
export function subjectOf(action: Action): string {
  switch (action.kind) {
    case 'read':
      return action.path;
    case 'search':
      return action.path ? `${action.query} · ${action.path}` : action.query;
    case 'edit':
      return action.files.map((file) => file.path).join(', ');
    case 'command':
      return action.command;
    case 'web':
      return action.target;
    case 'internal':
    case 'other':
      return action.detail;
  }
}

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
