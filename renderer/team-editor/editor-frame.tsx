import { Copy, Download, Trash2, Undo2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { teamEditorMessages } from '#shared/messages/team-editor.ts';
import type { Origin } from '#shared/teams.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { download } from '../ui/download.ts';
import { Tag } from '../ui/tag.tsx';
import type { EditorHost, Kind } from './subject.ts';
import type { Edits } from './use-edits.ts';

interface EditorFrameProps {
  kind: Kind;
  /** Absent while it has no file. */
  stored?: { id: string; name: string; origin: Origin };
  edits: Pick<Edits<unknown>, 'dirty' | 'conflict' | 'discard'>;
  /** What the form lacks before it can be saved. */
  lacks?: string;
  host: EditorHost;
  onSave: () => Promise<void>;
  onDuplicate: () => void;
  /** More buttons for the heading. */
  actions?: ReactNode;
  children: ReactNode;
}

/** What the role editor and the team editor share: the heading with its actions, and the bar that saves. */
export function EditorFrame(props: EditorFrameProps): ReactNode {
  const { kind, stored, edits, lacks, host, onSave, onDuplicate, actions, children } = props;
  const t = useMessages(teamEditorMessages);
  const common = useMessages(commonMessages);
  const projectId = useProject((project) => project.id);
  const [deleting, setDeleting] = useState(false);
  const { run, busy, problem } = useCall();
  const { onUnsaved } = host;
  const restores = stored?.origin === 'edited';

  useEffect(() => onUnsaved(edits.dirty), [edits.dirty, onUnsaved]);

  const remove = async (id: string): Promise<void> => {
    await (kind === 'role' ? api.teams.deleteRole({ projectId, id }) : api.teams.deleteTeam({ projectId, id }));
    if (restores) edits.discard();
    else host.replace();
  };
  const exportFile = (id: string): Promise<void> => api.teams.export({ projectId, kind, id }).then(download);

  return (
    <section aria-label={stored?.name ?? t.create[kind]} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-13 shrink-0 items-center gap-0.5 px-5 pt-1">
        <h3 className="mr-2 truncate text-base font-semibold">{stored?.name ?? t.create[kind]}</h3>
        {stored && (
          <>
            <Tag>{t.origins[stored.origin]}</Tag>
            <div className="mr-2 ml-auto">{actions}</div>
            <IconButton label={common.duplicate} onClick={onDuplicate}>
              <Copy />
            </IconButton>
            <IconButton label={common.export} onClick={() => run(() => exportFile(stored.id))}>
              <Download />
            </IconButton>
            {stored.origin !== 'built-in' && (
              <IconButton label={restores ? t.restore : common.delete} onClick={() => setDeleting(true)}>
                {restores ? <Undo2 /> : <Trash2 />}
              </IconButton>
            )}
          </>
        )}
      </div>
      <div className="flex flex-1 flex-col gap-3.5 overflow-y-auto px-5 pb-4 *:shrink-0">{children}</div>
      {edits.conflict && !busy && (
        <Callout tone="warning" className="mx-5 my-2">
          {t.changedOnDisk}
        </Callout>
      )}
      {problem && <Callout tone="problem" notice={problem} className="mx-5 my-2" />}
      <div className="flex items-center gap-2 border-t px-5 py-3">
        <p className="flex-1 text-muted">{lacks ?? (edits.dirty && t.unsaved)}</p>
        {edits.dirty && (
          <Button variant="ghost" onClick={edits.discard}>
            {t.discard}
          </Button>
        )}
        <Button
          variant="primary"
          disabled={busy || lacks !== undefined || (stored !== undefined && !edits.dirty)}
          onClick={() => run(onSave)}
        >
          {common.save}
        </Button>
      </div>
      {deleting && stored && (
        <ConfirmDialog
          title={restores ? t.restoreTitle(stored.name) : t.deleteTitle(stored.name)}
          consequence={t.deleteConsequence}
          action={restores ? t.restore : common.delete}
          onConfirm={() => run(() => remove(stored.id))}
          onClose={() => setDeleting(false)}
        />
      )}
    </section>
  );
}
