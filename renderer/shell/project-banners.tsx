import type { ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import { JobBanner } from '../jobs/job-banner.tsx';
import { useMessages } from '../state/language.ts';
import { openDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { RemoveProjectButton } from '../project-settings/remove-project-button.tsx';
import { Button } from '../ui/button.tsx';
import { Banner, ProblemsBanner } from './banner.tsx';

export function ProjectBanners(): ReactNode {
  const t = useMessages(shellMessages);
  const missingFolder = useProject((project) => project.folderMissing && project.folder);
  const problems = useProject((project) => project.problems);
  const held = useProject((project) => project.heldChanges.length > 0);
  return (
    <>
      {missingFolder ? (
        <Banner text={t.folderMissing(missingFolder)}>
          <Button small onClick={() => openDialog('locate-project')}>
            {t.locate}
          </Button>
          <RemoveProjectButton small />
        </Banner>
      ) : (
        <ProblemsBanner problems={problems} />
      )}
      {held && !missingFolder && (
        <Banner text={t.held}>
          <Button small onClick={() => openDialog('held-changes')}>
            {t.review}
          </Button>
        </Banner>
      )}
      <JobBanner />
    </>
  );
}
