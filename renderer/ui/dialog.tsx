import { Dialog as Base } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { useMessages } from '../state/language.ts';
import { IconButton } from './button.tsx';

const SIZES = { small: 'w-110', medium: 'w-160', large: 'w-220', full: 'h-180 w-260' };

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof SIZES;
  /** The children lay out their own padding and scrolling. */
  bare?: boolean;
  footer?: ReactNode;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. A click outside does not close it, so that nothing typed is lost by a slip. */
export function Dialog({
  title,
  description,
  size = 'medium',
  bare,
  footer,
  onClose,
  children,
}: DialogProps): ReactNode {
  const t = useMessages(commonMessages);
  return (
    <Base.Root open disablePointerDismissal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop forceRender className="fixed inset-0 bg-backdrop" />
        <Base.Popup
          className={`fixed top-1/2 left-1/2 flex max-h-[calc(100dvh-3rem)] max-w-[calc(100vw-3rem)] -translate-1/2 flex-col rounded-xl bg-raised shadow-popup outline-none ${SIZES[size]}`}
        >
          <div className="px-5 pt-4 pr-12 pb-3">
            <Base.Title className="text-lg font-semibold">{title}</Base.Title>
            {description && <Base.Description className="mt-0.5 text-muted">{description}</Base.Description>}
          </div>
          <div className={bare ? 'flex min-h-0 flex-1' : 'min-h-0 flex-1 overflow-y-auto px-5 pt-1 pb-5'}>
            {children}
          </div>
          {footer && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
          <IconButton label={t.close} className="absolute top-3.5 right-3.5" onClick={onClose}>
            <X />
          </IconButton>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
