import { Layers, Plus, Table2, TriangleAlert, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { TextFile } from '#shared/contract/procedure.ts';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { profileMessages } from '#shared/messages/profiles.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { ProfileView } from '#shared/profiles.ts';
import { api } from '../connection/api.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages, useNoticeText } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ImportButton } from '../ui/import-button.tsx';
import { SideList, SideListItem } from '../ui/side-list.tsx';
import { Tag } from '../ui/tag.tsx';
import { NameDialog, type Naming } from './name-dialog.tsx';
import { ProfileDetail } from './profile-detail.tsx';
import { useProfileInForce, useProfileLabel } from './profile-name.ts';

type ImportOutcome = { imported: string[]; skipped: Notice[] } | { problem: Notice };

export function ProfilesDialog(): ReactNode {
  const t = useMessages(profileMessages);
  const chatId = useChat((chat) => chat.id);
  const profiles = useApp((app) => app.profiles);
  const inForce = useProfileInForce();
  const labelOf = useProfileLabel();
  const [chosen, choose] = useState(inForce?.name);
  const [naming, setNaming] = useState<Naming>();
  const [outcome, setOutcome] = useState<ImportOutcome>();
  const yours = profiles.filter((profile) => !profile.starter);
  const starters = profiles.filter((profile) => profile.starter);
  const shown = profiles.find((profile) => profile.name === chosen) ?? yours[0] ?? starters[0];

  const importFile = ({ name, text }: TextFile): void => {
    api.profiles.import({ fileName: name, text }).then(
      (result) => {
        setOutcome(result);
        choose(result.imported[0] ?? chosen);
      },
      (error: unknown) => setOutcome({ problem: noticeOfCall(error) }),
    );
  };
  const create: Naming = { title: t.create, save: (name) => api.profiles.save({ profile: { name, roles: {} } }) };
  const saveTable: Naming = { title: t.saveTableTitle, save: (name) => api.profiles.saveFromChat({ chatId, name }) };
  const item = ({ name, problems }: ProfileView): ReactNode => (
    <SideListItem key={name} label={labelOf(name)} current={name === shown?.name} onSelect={() => choose(name)}>
      {problems.length > 0 && <TriangleAlert role="img" aria-label={t.hasProblems} className="text-warning" />}
      {name === inForce?.name && <Tag>{t.sources[inForce.source]}</Tag>}
    </SideListItem>
  );

  return (
    <Dialog title={t.title} description={t.description} size="full" bare onClose={closeDialog}>
      <div className="flex w-54 shrink-0 flex-col rounded-bl-xl border-t border-r bg-sunken">
        <div className="flex flex-1 flex-col gap-3 overflow-y-auto p-2">
          {yours.length > 0 && <SideList title={t.yours}>{yours.map(item)}</SideList>}
          {starters.length > 0 && <SideList title={t.starting}>{starters.map(item)}</SideList>}
        </div>
        <div className="flex flex-col border-t p-2">
          <Button variant="ghost" small className="justify-start" onClick={() => setNaming(create)}>
            <Plus />
            {t.create}
          </Button>
          <Button variant="ghost" small className="justify-start" onClick={() => setNaming(saveTable)}>
            <Table2 />
            {t.saveTable}
          </Button>
          <ImportButton accept=".json" onFile={importFile} />
        </div>
      </div>
      <div className="flex min-w-0 flex-1 flex-col gap-4 overflow-y-auto border-t p-5">
        {outcome && <ImportReport outcome={outcome} onClose={() => setOutcome(undefined)} />}
        {shown ? (
          <ProfileDetail key={shown.name} profile={shown} askName={setNaming} />
        ) : (
          <EmptyState icon={<Layers />} title={t.emptyTitle} hint={t.emptyHint} />
        )}
      </div>
      {naming && <NameDialog naming={naming} onSaved={choose} onClose={() => setNaming(undefined)} />}
    </Dialog>
  );
}

function ImportReport({ outcome, onClose }: { outcome: ImportOutcome; onClose: () => void }): ReactNode {
  const t = useMessages(profileMessages);
  const { close } = useMessages(commonMessages);
  const textOf = useNoticeText();
  return (
    <div className="relative">
      {'problem' in outcome ? (
        <Callout tone="problem" notice={outcome.problem} className="pr-9" />
      ) : (
        <Callout tone={outcome.skipped.length > 0 ? 'warning' : 'info'} className="pr-9">
          <p role="status">{t.imported(outcome.imported)}</p>
          {outcome.skipped.length > 0 && <p>{t.skipped}</p>}
          <ul className="list-disc pl-4">
            {[...new Set(outcome.skipped.map(textOf))].map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </Callout>
      )}
      <IconButton label={close} className="absolute top-1 right-1" onClick={onClose}>
        <X />
      </IconButton>
    </div>
  );
}
