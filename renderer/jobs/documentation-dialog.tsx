import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { jobMessages } from '#shared/messages/jobs.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { SelectionPicker, useSelection, type Picked } from '../models/selection-picker.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';

/** It only starts the job: `JobBanner` follows it. */
export function DocumentationDialog(): ReactNode {
  const t = useMessages(jobMessages);
  const { cancel } = useMessages(commonMessages);
  const projectId = useProject((project) => project.id);
  const [picked, setPicked] = useState<Picked>({ agent: useChat((chat) => chat.agent) });
  const selection = useSelection(picked);
  const { run, busy, problem } = useCall();
  const start = (): void => {
    if (selection) run(() => api.projects.generateDocumentation({ projectId, selection }).then(closeDialog));
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>{cancel}</Button>
      <Button variant="primary" disabled={busy || !selection} onClick={start}>
        {t.generate}
      </Button>
    </>
  );
  return (
    <Dialog title={t.documentationTitle} description={t.documentationDescription} footer={footer} onClose={closeDialog}>
      <SelectionPicker value={picked} onChange={setPicked} />
      {problem && <Callout tone="problem" notice={problem} className="mt-3" />}
    </Dialog>
  );
}
