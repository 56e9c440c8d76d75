import { useState, type ReactNode } from 'react';
import { jobMessages } from '#shared/messages/jobs.ts';
import { api } from '../connection/api.ts';
import { SelectionPicker, useSelection, type Picked } from '../models/selection-picker.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { FormDialog } from '../ui/form-dialog.tsx';

/** It only starts the job: `JobBanner` follows it. */
export function DocumentationDialog(): ReactNode {
  const t = useMessages(jobMessages);
  const projectId = useProject((project) => project.id);
  const [picked, setPicked] = useState<Picked>({ agent: useChat((chat) => chat.agent) });
  const selection = useSelection(picked);
  return (
    <FormDialog
      title={t.documentationTitle}
      description={t.documentationDescription}
      action={t.generate}
      ready={selection !== undefined}
      onSubmit={async () => selection && api.projects.generateDocumentation({ projectId, selection })}
      onClose={closeDialog}
    >
      <SelectionPicker value={picked} onChange={setPicked} />
    </FormDialog>
  );
}
