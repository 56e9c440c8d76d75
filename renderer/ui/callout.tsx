import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notice } from '#shared/notices/notice.ts';
import { useNoticeText } from '../state/language.ts';

const TONES = {
  info: { Icon: Info, box: 'bg-hover', icon: 'text-muted' },
  warning: { Icon: TriangleAlert, box: 'bg-attention/10', icon: 'text-warning' },
  problem: { Icon: CircleAlert, box: 'bg-danger/10', icon: 'text-danger' },
};

interface CalloutProps {
  tone?: keyof typeof TONES;
  notice?: Notice;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = 'info', notice, className = '', children }: CalloutProps): ReactNode {
  const textOf = useNoticeText();
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === 'problem' ? 'alert' : undefined}
      className={`flex gap-2 rounded-lg px-3 py-2 ${box} ${className}`}
    >
      <Icon className={`mt-0.5 ${icon}`} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        {notice && <p className="whitespace-pre-line">{textOf(notice)}</p>}
        {children}
      </div>
    </div>
  );
}
