import type { ReactNode } from 'react';
import type { SkippedPrograms } from '#shared/changes.ts';
import { commitMessages } from '#shared/messages/changes.ts';
import { projectSettingsMessages } from '#shared/messages/project-settings.ts';
import { useMessages } from '../state/language.ts';
import { Callout } from '../ui/callout.tsx';

export function SkippedProgramsWarning({ skipped }: { skipped: SkippedPrograms | undefined }): ReactNode {
  const t = useMessages(commitMessages);
  const settings = useMessages(projectSettingsMessages);
  if (!skipped || (skipped.hooks.length === 0 && !skipped.signing)) return null;
  return (
    <Callout tone="warning">
      {skipped.hooks.length > 0 && <p>{t.hooksSkipped(skipped.hooks.join(', '))}</p>}
      {skipped.signing && <p>{t.signingSkipped}</p>}
      <p>{t.howToTrust(settings.trust, settings.title)}</p>
    </Callout>
  );
}
