import { useState, type ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { FolderField } from '../wizard/folder-field.tsx';

export function LocateProjectDialog(): ReactNode {
  const t = useMessages(shellMessages);
  const projectId = useProject((project) => project.id);
  const [folder, setFolder] = useState(useProject((project) => project.folder));
  return (
    <FormDialog
      title={t.locateTitle}
      ready={folder.trim() !== ''}
      onSubmit={() => api.projects.update({ projectId, folder })}
      onClose={closeDialog}
    >
      <FolderField label={t.folder} value={folder} onChange={setFolder} />
    </FormDialog>
  );
}
