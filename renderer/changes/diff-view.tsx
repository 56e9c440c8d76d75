import { Dialog } from '@base-ui/react/dialog';
import { Binary, ChevronDown, ChevronUp, Equal, ExternalLink, Weight, X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { lineTotals, type ChangedFile, type ChangeSet } from '#shared/changes.ts';
import { changeMessages } from '#shared/messages/changes.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useCall } from '../connection/use-call.ts';
import { LineCounts } from '../diff/file-diff.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { useComments, useLayout } from './changes-store.ts';
import { CommentBar } from './comment-bar.tsx';
import { DiffLines } from './diff-lines.tsx';
import { FileList } from './file-list.tsx';

interface DiffViewProps {
  title: string;
  changes: ChangeSet;
  file: ChangedFile;
  author: string | undefined;
  /** Undefined closes the view. */
  onOpen: (path: string | undefined) => void;
}

/** Takes the whole window, as the panel is too narrow for code. It loads one file's diff at a time. */
export function DiffView({ title, changes, file, author, onOpen }: DiffViewProps): ReactNode {
  const t = useMessages(changeMessages);
  const common = useMessages(commonMessages);
  const layout = useLayout();
  const hasComments = useComments().length > 0;
  const list = useRef<HTMLDivElement>(null);
  const { files } = changes;
  const at = files.indexOf(file);
  const [previous, next] = [files[at - 1], files[at + 1]];
  const close = (): void => onOpen(undefined);
  const layouts = (['unified', 'split'] as const).map((value) => ({ value, label: t[value] }));
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-backdrop" />
        <Dialog.Popup
          initialFocus={list}
          className="fixed inset-3 flex flex-col overflow-hidden rounded-xl bg-canvas shadow-popup outline-none"
        >
          <div className="flex h-12 shrink-0 items-center gap-3 border-b pr-2.5 pl-4">
            <Dialog.Title className="truncate text-base font-semibold">{title}</Dialog.Title>
            <span className="shrink-0 text-muted">{t.files(files.length)}</span>
            <LineCounts {...lineTotals(files)} />
            <Segmented
              label={t.layout}
              value={layout}
              options={layouts}
              onChange={(value) => useLayout.setState(value, true)}
              className="ml-auto"
            />
            <div className="flex">
              <IconButton label={t.previous} disabled={!previous} onClick={() => onOpen(previous?.path)}>
                <ChevronUp />
              </IconButton>
              <IconButton label={t.next} disabled={!next} onClick={() => onOpen(next?.path)}>
                <ChevronDown />
              </IconButton>
            </div>
            <IconButton label={common.close} onClick={close}>
              <X />
            </IconButton>
          </div>
          <div className="flex min-h-0 flex-1">
            <div className="flex w-[clamp(14rem,21vw,22rem)] shrink-0 flex-col border-r bg-sunken pt-2">
              <FileList ref={list} changes={changes} current={file.path} onOpen={onOpen} />
              <CommentBar author={author} onSent={close} />
              {!hasComments && <p className="border-t px-4 py-3 text-xs text-muted">{t.commentHint}</p>}
            </div>
            <FilePane key={file.path} changes={changes} file={file} />
          </div>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function FilePane({ changes, file }: { changes: ChangeSet; file: ChangedFile }): ReactNode {
  const t = useMessages(changeMessages);
  const chatId = useChat((chat) => chat.id);
  const { path, oldPath } = file;
  const question = { chatId, from: changes.from, to: changes.to, path, oldPath };
  const { value: diff, problem } = useAnswer(() => api.review.diff(question), [question]);
  const editor = useCall();
  const failure = problem ?? editor.problem;
  return (
    <section aria-label={t.diffOf(path)} className="flex min-w-0 flex-1 flex-col">
      <div className="flex min-h-10 shrink-0 items-center gap-3 border-b py-1 pr-2.5 pl-4">
        <h3 className="min-w-0 font-mono text-[12.5px] wrap-anywhere">{path}</h3>
        <p className="min-w-16 flex-1 truncate text-muted">
          {oldPath ? t.renamedFrom(oldPath) : t.status[file.status]}
        </p>
        {file.status !== 'deleted' && (
          <IconButton
            label={t.openInEditor}
            onClick={() => editor.run(() => api.documents.openInEditor({ chatId, path }))}
          >
            <ExternalLink />
          </IconButton>
        )}
      </div>
      <div className="flex flex-col gap-2 border-b p-2 empty:hidden">
        {failure && <Callout tone="problem" notice={failure} />}
        {changes.flagged.includes(path) && <Callout tone="warning">{t.flagged}</Callout>}
        {changes.contested.includes(path) && <Callout>{t.contested}</Callout>}
      </div>
      {diff?.kind === 'binary' && <EmptyState icon={<Binary />} title={t.binary} hint={t.binaryHint} />}
      {diff?.kind === 'too-large' && <EmptyState icon={<Weight />} title={t.tooLarge} hint={t.tooLargeHint} />}
      {diff?.kind === 'text' &&
        (diff.hunks.length === 0 ? (
          <EmptyState icon={<Equal />} title={t.noLines} hint={t.noLinesHint} />
        ) : (
          <div className="min-h-0 flex-1 overflow-y-auto">
            <DiffLines path={path} hunks={diff.hunks} />
          </div>
        ))}
    </section>
  );
}
