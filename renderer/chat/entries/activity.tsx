import { Brain, CircleCheck, CircleSlash, CircleX, FileDiff, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { chatMessages } from '#shared/messages/chat.ts';
import type { EntryOf } from '#shared/transcript.ts';
import { LineCounts } from '../../diff/file-diff.tsx';
import { Markdown } from '../../markdown/markdown.tsx';
import { useMessages } from '../../state/language.ts';
import { openPanel } from '../../state/navigation-store.ts';
import { Callout } from '../../ui/callout.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Fold, LINE, Verbatim } from '../layout.tsx';
import { ACTION_ICONS, ActionDetail, ActionSummary } from './action.tsx';

const SPINNER = <LoaderCircle className="animate-spin" />;

export function ThinkingLine({ text, open }: { text: string; open?: boolean }): ReactNode {
  const t = useMessages(chatMessages);
  return (
    <Fold icon={<Brain />} summary={open ? t.thinking : t.thought}>
      {text && (
        <div className="ml-1.5 border-l pl-4 text-soft">
          <Markdown text={text} />
        </div>
      )}
    </Fold>
  );
}

export function ToolLine({ entry: { action, status, output } }: { entry: EntryOf<'tool'> }): ReactNode {
  const t = useMessages(chatMessages);
  const summary = (
    <>
      <ActionSummary verb={'name' in action ? action.name : t.verbs[action.kind]} action={action} />{' '}
      {status === 'failed' && <span className="shrink-0 text-danger">{t.failed}</span>}
      {status === 'interrupted' && <span className="shrink-0">{t.interrupted}</span>}
    </>
  );
  return (
    <Fold icon={status === 'running' ? SPINNER : ACTION_ICONS[action.kind]} summary={summary}>
      <ActionDetail action={action} />
      {output && <Verbatim text={output} />}
    </Fold>
  );
}

const CHECK_ICONS = {
  running: SPINNER,
  passed: <CircleCheck className="text-success" />,
  failed: <CircleX className="text-danger" />,
  interrupted: <CircleSlash />,
};

export function CheckLine({ entry: { command, status, output } }: { entry: EntryOf<'check'> }): ReactNode {
  const t = useMessages(chatMessages);
  return (
    <Fold
      icon={CHECK_ICONS[status]}
      summary={<ActionSummary verb={t.check[status]} action={{ kind: 'command', command }} />}
      initiallyOpen={status === 'failed'}
    >
      {output && <Verbatim text={output} />}
    </Fold>
  );
}

export function ChangesLine({ entry }: { entry: EntryOf<'changes'> }): ReactNode {
  const t = useMessages(chatMessages);
  return (
    <>
      <button type="button" className={`${LINE} hover:text-ink`} onClick={() => openPanel('changes', entry.turnId)}>
        <FileDiff />
        {t.filesChanged(entry.files)} <LineCounts added={entry.added} removed={entry.removed} />{' '}
        {entry.undone && <Tag>{entry.partly ? t.partlyUndone : t.undone}</Tag>}
      </button>
      {entry.flagged.length > 0 && !entry.undone && (
        <Callout tone="warning" className="my-1">
          {t.flagged(entry.flagged.join(', '))}
        </Callout>
      )}
    </>
  );
}
