import { useState, type ReactNode } from 'react';
import { profileMessages } from '#shared/messages/profiles.ts';
import { useMessages } from '../state/language.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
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
  const [name, setName] = useState(naming.suggested ?? '');
  const save = async (): Promise<void> => {
    await naming.save(name.trim());
    onSaved(name.trim());
  };
  return (
    <FormDialog title={naming.title} size="small" ready={name.trim() !== ''} onSubmit={save} onClose={onClose}>
      <TextField label={t.name} value={name} onChange={setName} />
    </FormDialog>
  );
}
