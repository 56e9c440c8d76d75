import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { profileMessages } from '#shared/messages/profiles.ts';
import type { Profile, ProfileView } from '#shared/profiles.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { download } from '../ui/download.ts';
import type { Naming } from './name-dialog.tsx';
import { useProfileLabel } from './profile-name.ts';
import { ProfileRoutes } from './profile-routes.tsx';
import { ProfileUses } from './profile-uses.tsx';

interface ProfileDetailProps {
  profile: ProfileView;
  askName: (naming: Naming) => void;
}

export function ProfileDetail({ profile, askName }: ProfileDetailProps): ReactNode {
  const t = useMessages(profileMessages);
  const common = useMessages(commonMessages);
  const { name, starter, problems, orchestrator, roles } = profile;
  const label = useProfileLabel()(name);
  const [deleting, setDeleting] = useState(false);
  const { run, problem } = useCall();
  const save = (change: Partial<Profile>, replaces?: string): Promise<void> =>
    api.profiles.save({ profile: { name, orchestrator, roles, ...change }, replaces });
  const rename: Naming = { title: t.renameTitle, suggested: name, save: (next) => save({ name: next }, name) };
  const duplicate: Naming = {
    title: t.duplicateTitle,
    suggested: t.copyOf(label),
    save: (next) => save({ name: next }),
  };

  return (
    <>
      <div>
        <div className="flex items-center gap-0.5">
          <h3 className="flex-1 truncate text-base font-semibold">{label}</h3>
          {!starter && (
            <IconButton label={common.rename} onClick={() => askName(rename)}>
              <Pencil />
            </IconButton>
          )}
          <IconButton label={common.duplicate} onClick={() => askName(duplicate)}>
            <Copy />
          </IconButton>
          <IconButton label={common.export} onClick={() => run(() => api.profiles.export({ name }).then(download))}>
            <Download />
          </IconButton>
          {!starter && (
            <IconButton label={common.delete} onClick={() => setDeleting(true)}>
              <Trash2 />
            </IconButton>
          )}
        </div>
        <p className="text-muted">{starter ? t.starterHint : t.savedHint}</p>
      </div>
      {problem && <Callout tone="problem" notice={problem} />}
      {problems.map((notice) => (
        <Callout key={JSON.stringify(notice)} tone="warning" notice={notice} />
      ))}
      <ProfileRoutes profile={profile} onChange={(change) => run(() => save(change, name))} />
      <ProfileUses name={name} />
      {deleting && (
        <ConfirmDialog
          title={t.deleteTitle(label)}
          consequence={t.deleteConsequence}
          action={common.delete}
          onConfirm={() => run(() => api.profiles.remove({ name }))}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
