import { Check, CircleAlert, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { useMessages, useNoticeText } from '../state/language.ts';
import { dismissToast, useToasts, type Toast } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';

const MILLISECONDS = { info: 5000, problem: 15_000 };

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div aria-live="polite" className="fixed top-22 left-1/2 z-50 flex w-100 -translate-x-1/2 flex-col gap-2">
      {toasts.map((toast) => (
        <ToastCard key={toast.id} {...toast} />
      ))}
    </div>
  );
}

/** It stays for as long as it is pointed at. */
function ToastCard({ id, content, tone }: Toast): ReactNode {
  const t = useMessages(commonMessages);
  const textOf = useNoticeText();
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return undefined;
    const timer = setTimeout(() => dismissToast(id), MILLISECONDS[tone]);
    return () => clearTimeout(timer);
  }, [id, tone, held]);
  return (
    <div
      role={tone === 'problem' ? 'alert' : 'status'}
      className="flex items-start gap-2 rounded-lg bg-raised p-1.5 pl-3 shadow-popup"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      {tone === 'problem' ? <CircleAlert className="mt-1.5 text-danger" /> : <Check className="mt-1.5 text-success" />}
      <p className="flex-1 py-1 wrap-anywhere whitespace-pre-line">
        {typeof content === 'string' ? content : textOf(content)}
      </p>
      <IconButton label={t.close} onClick={() => dismissToast(id)}>
        <X />
      </IconButton>
    </div>
  );
}
