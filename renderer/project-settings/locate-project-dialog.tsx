import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { shellMessages } from '#shared/messages/shell.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { FolderField } from '../wizard/folder-field.tsx';

export function LocateProjectDialog(): ReactNode {
  const t = useMessages(shellMessages);
  const common = useMessages(commonMessages);
  const projectId = useProject((project) => project.id);
  const [folder, setFolder] = useState(useProject((project) => project.folder));
  const { run, busy, problem } = useCall();
  const save = (): void => run(() => api.projects.update({ projectId, folder }).then(closeDialog));
  const footer = (
    <>
      <Button onClick={closeDialog}>{common.cancel}</Button>
      <Button variant="primary" disabled={busy || !folder.trim()} onClick={save}>
        {common.save}
      </Button>
    </>
  );
  return (
    <Dialog title={t.locateTitle} footer={footer} onClose={closeDialog}>
      <FolderField label={t.folder} value={folder} onChange={setFolder} />
      {problem && <Callout tone="problem" notice={problem} className="mt-3" />}
    </Dialog>
  );
}
