import { useState, type ReactNode } from 'react';
import { projectSettingsMessages } from '#shared/messages/project-settings.ts';
import { ConfirmRemoval } from '../changes/confirm-removal.tsx';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';

export function RemoveProjectButton({ small, className }: { small?: boolean; className?: string }): ReactNode {
  const t = useMessages(projectSettingsMessages);
  const projectId = useProject((project) => project.id);
  const name = useProject((project) => project.name);
  const [asking, setAsking] = useState(false);
  const remove = (): void => {
    closeDialog();
    attempt(api.projects.remove({ projectId }));
  };
  return (
    <>
      <Button variant="danger" small={small} className={className} onClick={() => setAsking(true)}>
        {t.remove}
      </Button>
      {asking && (
        <ConfirmRemoval
          projectId={projectId}
          title={t.removeTitle(name)}
          consequence={t.removeConsequence}
          action={t.removeAction}
          onConfirm={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
