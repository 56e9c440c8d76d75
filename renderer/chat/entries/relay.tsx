import { ChevronRight, CircleCheck, FileText, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { chatMessages } from '#shared/messages/chat.ts';
import type { EntryOf } from '#shared/transcript.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useMessages, useNoticeText } from '../../state/language.ts';
import { openPanel } from '../../state/navigation-store.ts';
import { useRoleColor } from '../../state/project-store.ts';
import { Button } from '../../ui/button.tsx';
import { Verbatim } from '../layout.tsx';
import { NoticeLine } from './notices.tsx';

export function RelayNote({ entry }: { entry: EntryOf<'relay'> }): ReactNode {
  const t = useMessages(chatMessages);
  const textOf = useNoticeText();
  const color = useRoleColor()(entry.role.id);
  const [open, setOpen] = useState(false);
  const rule = <span style={{ color }} className="h-px min-w-4 flex-1 bg-current/35" />;
  return (
    <div className="mt-5">
      <button
        type="button"
        aria-expanded={open}
        title={t.packet}
        className="flex w-full items-center gap-3 rounded-md py-1 text-xs text-muted hover:text-ink"
        onClick={() => setOpen(!open)}
      >
        {rule}
        <span className="max-w-110 text-balance">
          {textOf(entry.note)}
          <ChevronRight className={`ml-0.5 inline size-3! transition-transform ${open ? 'rotate-90' : ''}`} />
        </span>
        {rule}
      </button>
      {open && (
        <div role="group" aria-label={t.packet} className="my-2">
          <p className="mb-1 text-xs text-muted">{t.packetFor(entry.role.name)}</p>
          <Verbatim text={entry.packet} />
        </div>
      )}
      {entry.warnings.map((warning, index) => (
        <NoticeLine key={index} notice={warning} tone="warning" />
      ))}
    </div>
  );
}

export function HandoffNote({ entry }: { entry: EntryOf<'handoff'> }): ReactNode {
  const t = useMessages(chatMessages);
  const color = useRoleColor()(entry.role.id);
  const Icon = entry.outcome === 'rework' ? Undo2 : CircleCheck;
  return (
    <div className="my-1.5 rounded-lg bg-sunken px-3 pt-1.5 pb-2.5">
      <div className="flex min-h-7 items-center gap-2">
        <Icon style={{ color }} />
        <p className="flex-1 font-medium">{t.handedOff[entry.outcome](entry.role.name)}</p>
        {entry.document && <DocumentButton path={entry.document} />}
      </div>
      <div className="pl-5.75 text-soft *:text-sm">
        <Markdown text={entry.summary} />
      </div>
    </div>
  );
}

export function DocumentButton({ path }: { path: string }): ReactNode {
  return (
    <Button small variant="ghost" title={path} onClick={() => openPanel('documents', path)}>
      <FileText />
      {path.split('/').at(-1)}
    </Button>
  );
}
