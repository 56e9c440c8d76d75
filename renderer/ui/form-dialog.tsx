import { useId, type ComponentProps, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { Button } from './button.tsx';
import { Callout } from './callout.tsx';
import { Dialog } from './dialog.tsx';

interface FormDialogProps extends Omit<ComponentProps<typeof Dialog>, 'bare' | 'footer'> {
  /** The main button's label. The default is «Save». */
  action?: string;
  /** Whether the form has all that it needs. */
  ready: boolean;
  /** A button at the other end of the footer. */
  otherAction?: ReactNode;
  onSubmit: () => Promise<unknown>;
}

/** Closes once `onSubmit` succeeds. If it fails, the dialog stays with the reason and with what was typed. */
export function FormDialog({ action, ready, otherAction, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const t = useMessages(commonMessages);
  const form = useId();
  const { run, busy, problem } = useCall();
  const footer = (
    <>
      <div className="mr-auto">{otherAction}</div>
      <Button onClick={dialog.onClose}>{t.cancel}</Button>
      <Button variant="primary" type="submit" form={form} disabled={busy || !ready}>
        {action ?? t.save}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <form
        id={form}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          // React also brings here the submit of a dialog that a field has opened.
          if (event.target !== event.currentTarget) return;
          event.preventDefault();
          run(() => onSubmit().then(dialog.onClose));
        }}
      >
        {children}
        {problem && <Callout tone="problem" notice={problem} />}
      </form>
    </Dialog>
  );
}
