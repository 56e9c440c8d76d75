import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { TextFile } from '#shared/contract/procedure.ts';
import { teamEditorMessages } from '#shared/messages/team-editor.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { useLibrary } from '../state/library.ts';
import { closeDialog, useNavigation } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ImportButton } from '../ui/import-button.tsx';
import { SideList, SideListItem } from '../ui/side-list.tsx';
import { Tag } from '../ui/tag.tsx';
import { RoleEditor } from './role-editor.tsx';
import { blank, type EditorHost, type Kind, type Subject } from './subject.ts';
import { TeamEditor } from './team-editor.tsx';

/** `dialogSubject` may name a role. Otherwise it opens on the project's team. */
export function TeamEditorDialog(): ReactNode {
  const t = useMessages(teamEditorMessages);
  const projectId = useProject((project) => project.id);
  const team = useProject((project) => project.team);
  const library = useLibrary();
  const problems = useProject((project) => project.problems);
  const roleId = useNavigation((state) => state.dialogSubject);
  const asked = library.roles.find(({ id }) => id === roleId);
  const ownTeam: Subject = { kind: 'team', item: team };
  // Each visit starts its editor afresh.
  const [{ subject, visit, problem }, setShown] = useState<{ subject: Subject; visit: number; problem?: Notice }>({
    subject: asked ? { kind: 'role', item: asked } : ownTeam,
    visit: 0,
  });
  const [unsaved, setUnsaved] = useState(false);
  const [leaving, setLeaving] = useState<{ go: () => void }>();

  const leave: EditorHost['leave'] = (go) => (unsaved ? setLeaving({ go }) : go());
  const replace: EditorHost['replace'] = (next = ownTeam) =>
    setShown((now) => ({ subject: next, visit: now.visit + 1 }));
  const host: EditorHost = { leave, replace, open: (next) => leave(() => replace(next)), onUnsaved: setUnsaved };
  const importFile = (file: TextFile): void => {
    api.teams.import({ projectId, ...file }).then(
      ({ kind, id }) => host.open(blank(kind, id)),
      (error: unknown) => setShown((now) => ({ ...now, problem: noticeOfCall(error) })),
    );
  };

  const list = (kind: Kind, subjects: Subject[]): ReactNode => (
    <SideList
      title={t.lists[kind]}
      action={
        <IconButton label={t.create[kind]} onClick={() => host.open(blank(kind))}>
          <Plus />
        </IconButton>
      }
    >
      {subjects.map((listed) => {
        const { id, name } = listed.item;
        const current = subject.kind === kind && subject.item.id === id;
        return (
          <SideListItem key={id} label={name} current={current} onSelect={() => current || host.open(listed)}>
            {kind === 'team' && id === team.id && <Tag>{t.inUse}</Tag>}
          </SideListItem>
        );
      })}
    </SideList>
  );

  return (
    <Dialog title={t.title} description={t.description} size="full" bare onClose={() => leave(closeDialog)}>
      <div className="flex w-52 shrink-0 flex-col rounded-bl-xl border-t border-r bg-sunken">
        <div className="flex flex-1 flex-col gap-3 overflow-y-auto p-2">
          {list(
            'team',
            library.teams.map((item) => ({ kind: 'team', item })),
          )}
          {list(
            'role',
            library.roles.map((item) => ({ kind: 'role', item })),
          )}
        </div>
        <div className="flex flex-col border-t px-2 py-3.5">
          <ImportButton accept=".md,.yaml,.yml" onFile={importFile} />
        </div>
      </div>
      <div className="flex min-w-0 flex-1 flex-col border-t">
        {problems.concat(problem ?? []).map((notice) => (
          <Callout key={JSON.stringify(notice)} tone="problem" notice={notice} className="mx-5 mt-3" />
        ))}
        {subject.kind === 'role' ? (
          <RoleEditor key={visit} start={subject.item} host={host} />
        ) : (
          <TeamEditor key={visit} start={subject.item} host={host} />
        )}
      </div>
      {leaving && (
        <ConfirmDialog
          title={t.discardTitle}
          consequence={t.discardConsequence}
          action={t.discard}
          onConfirm={leaving.go}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </Dialog>
  );
}
