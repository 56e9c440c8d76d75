import { useId, useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { profileMessages } from '#shared/messages/profiles.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';

/** Something that needs a profile's name before it can be done. */
export interface Naming {
  title: string;
  suggested?: string;
  save: (name: string) => Promise<void>;
}

interface NameDialogProps {
  naming: Naming;
  onSaved: (name: string) => void;
  onClose: () => void;
}

export function NameDialog({ naming, onSaved, onClose }: NameDialogProps): ReactNode {
  const t = useMessages(profileMessages);
  const common = useMessages(commonMessages);
  const form = useId();
  const [name, setName] = useState(naming.suggested ?? '');
  const { run, busy, problem } = useCall();
  const save = async (): Promise<void> => {
    await naming.save(name.trim());
    onSaved(name.trim());
    onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{common.cancel}</Button>
      <Button variant="primary" type="submit" form={form} disabled={busy || !name.trim()}>
        {common.save}
      </Button>
    </>
  );
  return (
    <Dialog title={naming.title} size="small" footer={footer} onClose={onClose}>
      <form
        id={form}
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          run(save);
        }}
      >
        <TextField label={t.name} value={name} onChange={setName} />
        {problem && <Callout tone="problem" notice={problem} />}
      </form>
    </Dialog>
  );
}
