import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notice } from '#shared/notices/notice.ts';
import { useNoticeText } from '../state/language.ts';

/** Stays for as long as its cause does. The children are its buttons. */
export function Banner({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div role="alert" className="flex shrink-0 flex-wrap items-center gap-2 border-b bg-attention/10 px-4 py-1.5">
      <div className="flex min-w-0 flex-1 basis-64 gap-2 py-1">
        <TriangleAlert className="mt-0.5 text-warning" />
        <p className="wrap-anywhere whitespace-pre-line">{text}</p>
      </div>
      {children && <div className="ml-auto flex gap-2">{children}</div>}
    </div>
  );
}

export function ProblemsBanner({ problems }: { problems: Notice[] }): ReactNode {
  const textOf = useNoticeText();
  return problems.length > 0 && <Banner text={problems.map(textOf).join('\n')} />;
}
