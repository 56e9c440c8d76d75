import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { TextField } from '../ui/field.tsx';

interface SavedFieldProps {
  label: string;
  hint?: string;
  placeholder: string;
  value: string | undefined;
  save: (value: string | undefined) => Promise<void>;
}

/** Names a program, so it is saved only when the user says that it is complete. */
export function SavedField({ value = '', save, ...field }: SavedFieldProps): ReactNode {
  const t = useMessages(commonMessages);
  const [typed, setTyped] = useState(value);
  const { run, busy, problem } = useCall();
  const button = typed.trim() !== value && (
    <Button type="submit" variant="primary" disabled={busy}>
      {t.save}
    </Button>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        run(() => save(typed.trim() || undefined));
      }}
    >
      <TextField {...field} value={typed} action={button} onChange={setTyped} />
      {problem && <Callout tone="problem" notice={problem} className="mt-2" />}
    </form>
  );
}
