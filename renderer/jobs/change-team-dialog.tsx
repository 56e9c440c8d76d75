import { useState, type ReactNode } from 'react';
import { jobMessages } from '#shared/messages/jobs.ts';
import { api } from '../connection/api.ts';
import { SelectionPicker, useSelection, type Picked } from '../models/selection-picker.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useTeamName } from '../state/library.ts';
import { closeDialog, useNavigation } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { TeamCards } from '../team-editor/team-cards.tsx';
import { Callout } from '../ui/callout.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { CheckField } from '../ui/field.tsx';

/** `dialogSubject` may name the new team. */
export function ChangeTeamDialog(): ReactNode {
  const t = useMessages(jobMessages);
  const projectId = useProject((project) => project.id);
  const current = useProject((project) => project.team.id);
  const currentName = useTeamName();
  const library = useProject((project) => project.library);
  const chatId = useChat((chat) => chat.id);
  const [chosen, choose] = useState(useNavigation((state) => state.dialogSubject));
  // A chat in which nothing was said has nothing to hand over.
  const [withHandover, setWithHandover] = useState(useChat((chat) => chat.title !== ''));
  const [picked, setPicked] = useState<Picked>({ agent: useChat((chat) => chat.agent) });
  const selection = useSelection(picked);
  const teams = library.teams.filter(({ id }) => id !== current);
  const team = (teams.find(({ id }) => id === chosen) ?? teams[0])?.id;
  const handover = withHandover ? selection : undefined;
  return (
    <FormDialog
      title={t.changeTeamTitle}
      description={t.changeTeamDescription(currentName)}
      action={t.change}
      ready={team !== undefined && (!withHandover || handover !== undefined)}
      onSubmit={async () => team && api.projects.changeTeam({ projectId, chatId, team, handover })}
      onClose={closeDialog}
    >
      <TeamCards label={t.newTeam} library={{ ...library, teams }} value={team} onChange={choose} />
      <CheckField label={t.handover} hint={t.handoverHint} checked={withHandover} onChange={setWithHandover} />
      {withHandover && <SelectionPicker value={picked} onChange={setPicked} />}
      <Callout>{t.routesKept}</Callout>
    </FormDialog>
  );
}
