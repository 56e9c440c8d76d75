import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { VList } from 'virtua';
import { pathsOf, type ChangedFile } from '#shared/changes.ts';
import { changeMessages, commitMessages } from '#shared/messages/changes.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useCall } from '../connection/use-call.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { showToast } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { CheckField, TextField } from '../ui/field.tsx';
import { Tag } from '../ui/tag.tsx';
import { refresh, useRevision } from './changes-store.ts';
import { FILE_ROW_HEIGHT, FileLabel } from './file-list.tsx';
import { SkippedProgramsWarning } from './skipped-programs.tsx';
import { useCommitDraft } from './use-commit-draft.ts';

const VISIBLE_FILES = 8.5;

export function CommitDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(commitMessages);
  const changes = useMessages(changeMessages);
  const common = useMessages(commonMessages);
  const chatId = useChat((chat) => chat.id);
  const pending = useAnswer(
    () => api.review.changes({ chatId, scope: { kind: 'uncommitted' } }),
    [chatId, useRevision()],
  );
  const { message, setMessage, draft } = useCommitDraft();
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const { run, busy, problem = pending.problem } = useCall();

  const [own, mixed] = [new Set(draft?.own), new Set(draft?.mixed)];
  const isOwn = (file: ChangedFile): boolean => pathsOf(file).every((path) => own.has(path));
  const isMixed = (file: ChangedFile): boolean =>
    !isOwn(file) && pathsOf(file).some((path) => own.has(path) || mixed.has(path));
  // Those that need a decision come first, where they cannot be missed.
  const files = draft && pending.value?.files.toSorted((a, b) => Number(isMixed(b)) - Number(isMixed(a)));
  const mixedCount = files?.filter(isMixed).length ?? 0;
  const isChosen = (file: ChangedFile): boolean => ticks.get(file.path) ?? isOwn(file);
  const chosen = files?.filter(isChosen) ?? [];
  const tick = (some: readonly ChangedFile[], on: boolean): void =>
    setTicks(new Map([...ticks, ...some.map(({ path }) => [path, on] as const)]));
  const commit = async (): Promise<void> => {
    const result = await api.review.commit({ chatId, paths: chosen.flatMap(pathsOf), message });
    onClose();
    setMessage(undefined);
    showToast(t.committed(result.commit.slice(0, 7)));
    refresh();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{common.cancel}</Button>
      <Button variant="primary" disabled={busy || chosen.length === 0} onClick={() => run(commit)}>
        {t.commit(chosen.length)}
      </Button>
    </>
  );
  if (files?.length === 0) {
    return (
      <Dialog title={t.title} size="small" onClose={onClose}>
        <EmptyState icon={<CircleCheck />} title={changes.clean} hint={changes.cleanHint} />
      </Dialog>
    );
  }
  return (
    <Dialog title={t.title} description={t.description} footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-4">
        {problem && <Callout tone="problem" notice={problem} />}
        <TextField autoFocus rows={6} label={t.message} value={message} onChange={setMessage} />
        <SkippedProgramsWarning skipped={draft?.skipped} />
        {mixedCount > 0 && <Callout tone="warning">{t.mixedHint(mixedCount)}</Callout>}
        {!files && !problem && <p className="text-muted">{common.loading}</p>}
        {files && (
          <div role="group" aria-label={t.files} className="overflow-hidden rounded-lg border">
            <div className="border-b bg-sunken px-2 py-1.5">
              <CheckField
                label={t.all(chosen.length, files.length)}
                checked={chosen.length === files.length}
                onChange={(on) => tick(files, on)}
              />
            </div>
            <VList
              data={files}
              itemSize={FILE_ROW_HEIGHT}
              style={{ height: Math.min(files.length, VISIBLE_FILES) * FILE_ROW_HEIGHT }}
            >
              {(file) => (
                <label key={file.path} className="sidebar-row rounded-none hover:bg-hover">
                  <input
                    type="checkbox"
                    aria-label={isMixed(file) ? `${file.path}, ${t.mixed}` : file.path}
                    checked={isChosen(file)}
                    className="size-[15px] shrink-0 accent-accent-fill"
                    onChange={({ target }) => tick([file], target.checked)}
                  />
                  <FileLabel file={file}>{isMixed(file) && <Tag>{t.mixed}</Tag>}</FileLabel>
                </label>
              )}
            </VList>
          </div>
        )}
      </div>
    </Dialog>
  );
}
