import type { ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { useMessages } from '../state/language.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface ConfirmDialogProps {
  title: string;
  /** What will happen, and what cannot be undone. */
  consequence: string;
  action: string;
  onConfirm: () => void;
  onClose: () => void;
}

export function ConfirmDialog({ title, consequence, action, onConfirm, onClose }: ConfirmDialogProps): ReactNode {
  const t = useMessages(commonMessages);
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button variant="danger" onClick={confirm}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="small" footer={footer} onClose={onClose}>
      <p className="text-soft">{consequence}</p>
    </Dialog>
  );
}
