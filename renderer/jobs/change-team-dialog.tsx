import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { jobMessages } from '#shared/messages/jobs.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { SelectionPicker, useSelection, type Picked } from '../models/selection-picker.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog, useNavigation } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { TeamCards } from '../team-editor/team-cards.tsx';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { CheckField } from '../ui/field.tsx';

/** `dialogSubject` may name the new team. */
export function ChangeTeamDialog(): ReactNode {
  const t = useMessages(jobMessages);
  const { cancel } = useMessages(commonMessages);
  const projectId = useProject((project) => project.id);
  const current = useProject((project) => project.team);
  const library = useProject((project) => project.library);
  const chatId = useChat((chat) => chat.id);
  const [chosen, choose] = useState(useNavigation((state) => state.dialogSubject));
  // A chat in which nothing was said has nothing to hand over.
  const [withHandover, setWithHandover] = useState(useChat((chat) => chat.title !== ''));
  const [picked, setPicked] = useState<Picked>({ agent: useChat((chat) => chat.agent) });
  const selection = useSelection(picked);
  const { run, busy, problem } = useCall();
  const teams = library.teams.filter(({ id }) => id !== current.id);
  const team = (teams.find(({ id }) => id === chosen) ?? teams[0])?.id;

  const change = (): void => {
    const handover = withHandover ? selection : undefined;
    if (team) run(() => api.projects.changeTeam({ projectId, chatId, team, handover }).then(closeDialog));
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>{cancel}</Button>
      <Button variant="primary" disabled={busy || !team || (withHandover && !selection)} onClick={change}>
        {t.change}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t.changeTeamTitle}
      description={t.changeTeamDescription(current.name)}
      footer={footer}
      onClose={closeDialog}
    >
      <div className="flex flex-col gap-4">
        <TeamCards label={t.newTeam} library={{ ...library, teams }} value={team} onChange={choose} />
        <CheckField label={t.handover} hint={t.handoverHint} checked={withHandover} onChange={setWithHandover} />
        {withHandover && <SelectionPicker value={picked} onChange={setPicked} />}
        <Callout>{t.routesKept}</Callout>
        {problem && <Callout tone="problem" notice={problem} />}
      </div>
    </Dialog>
  );
}
