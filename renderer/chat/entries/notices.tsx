import { Info, SquareSlash, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notice } from '#shared/notices/notice.ts';
import type { EntryOf } from '#shared/transcript.ts';
import { useNoticeText } from '../../state/language.ts';

export function NoticeLine({ notice, tone }: { notice: Notice; tone: 'info' | 'warning' }): ReactNode {
  const textOf = useNoticeText();
  return (
    <div className={`flex gap-2 py-1 ${tone === 'warning' ? 'text-soft' : 'text-muted'}`}>
      {tone === 'warning' ? <TriangleAlert className="mt-0.5 text-warning" /> : <Info className="mt-0.5" />}
      <p className="min-w-0 whitespace-pre-line wrap-anywhere">{textOf(notice)}</p>
    </div>
  );
}

export function CommandResult({ entry }: { entry: EntryOf<'command'> }): ReactNode {
  const textOf = useNoticeText();
  return (
    <div className="mt-3 mb-1 flex gap-2 rounded-lg border px-3 py-2 wrap-anywhere">
      {entry.failed ? <TriangleAlert className="mt-0.5 text-danger" /> : <SquareSlash className="mt-0.5 text-muted" />}
      <div className="min-w-0">
        <p className="font-mono text-[12px] text-muted">{entry.text}</p>
        {entry.lines.map((line, index) => (
          <p key={index} className="mt-0.5 whitespace-pre-wrap">
            {textOf(line)}
          </p>
        ))}
      </div>
    </div>
  );
}
