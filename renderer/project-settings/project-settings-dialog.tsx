import { useState, type ReactNode } from 'react';
import { projectSettingsMessages } from '#shared/messages/project-settings.ts';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { Callout } from '../ui/callout.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { CheckField, TextField } from '../ui/field.tsx';
import { RemoveProjectButton } from './remove-project-button.tsx';

interface Edits {
  name?: string;
  description?: string;
  trusted?: boolean;
  check?: string;
}

export function ProjectSettingsDialog(): ReactNode {
  const t = useMessages(projectSettingsMessages);
  const project = useProject((view) => view);
  // Only what was edited is sent: sending the check command approves it, and the repository may have named it.
  const [edits, setEdits] = useState<Edits>({});
  const edit = (change: Edits): void => setEdits({ ...edits, ...change });
  const { name, description, trusted } = { ...project, ...edits };

  const check = edits.check?.trim() === '' ? null : edits.check;
  return (
    <FormDialog
      title={t.title}
      description={<span className="wrap-anywhere">{project.folder}</span>}
      ready={name.trim() !== ''}
      otherAction={<RemoveProjectButton />}
      onSubmit={() => api.projects.update({ projectId: project.id, ...edits, check })}
      onClose={closeDialog}
    >
      <TextField label={t.name} value={name} onChange={(value) => edit({ name: value })} />
      <TextField
        label={t.description}
        rows={3}
        hint={t.descriptionHint}
        value={description}
        onChange={(value) => edit({ description: value })}
      />
      <CheckField label={t.trust} hint={t.trustHint} checked={trusted} onChange={(on) => edit({ trusted: on })} />
      <TextField
        mono
        label={t.check}
        placeholder="npm test"
        hint={trusted ? t.checkHint : t.checkNeedsTrust}
        disabled={!trusted}
        value={edits.check ?? project.check?.command ?? ''}
        onChange={(value) => edit({ check: value })}
      />
      {trusted && project.check?.approved === false && edits.check === undefined && (
        <Callout tone="warning">{t.checkUnapproved}</Callout>
      )}
    </FormDialog>
  );
}
