import { useState, type ReactNode } from 'react';
import type { MergeResult, WorktreeView } from '#shared/changes.ts';
import { commitMessages, worktreeMessages } from '#shared/messages/changes.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useChat, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';
import { showToast } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { refresh } from './changes-store.ts';
import { PathList } from './file-list.tsx';
import { SkippedProgramsWarning } from './skipped-programs.tsx';
import { useCommitDraft } from './use-commit-draft.ts';

export function MergeDialog({ worktree, onClose }: { worktree: WorktreeView; onClose: () => void }): ReactNode {
  const t = useMessages(worktreeMessages);
  const common = useMessages(commonMessages);
  const commit = useMessages(commitMessages);
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const writer = useProject((project) => project.roles.find(({ writes }) => writes === 'all'));
  const { message, setMessage, draft } = useCommitDraft();
  const [obstacle, setObstacle] = useState<Exclude<MergeResult, { merged: string[] }>>();
  const { run, busy, problem } = useCall();
  const { branch, base, folder, hasUncommitted } = worktree;

  const merge = async (): Promise<void> => {
    setObstacle(undefined);
    const result = await api.review.merge({ chatId, message }).finally(refresh);
    setMessage(undefined);
    if (!('merged' in result)) return setObstacle(result);
    onClose();
    showToast(t.merged(result.merged.length, base));
  };
  const askToResolve = async (role: string, conflicts: string[]): Promise<void> => {
    await api.composer.send({ chatId, role, text: t.resolveRequest(base, conflicts.join(', ')) });
    // Sending clears the stored draft, and the composer still holds it.
    await api.composer.saveDraft({ chatId, text: store.getState().draft.text });
    onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{obstacle ? common.close : common.cancel}</Button>
      <Button variant="primary" disabled={busy || !draft} onClick={() => run(merge)}>
        {t.mergeInto(base)}
      </Button>
    </>
  );
  return (
    <Dialog title={t.mergeInto(base)} description={t.description(branch, base)} footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-4">
        {hasUncommitted && (
          <TextField rows={6} label={commit.message} hint={t.messageHint} value={message} onChange={setMessage} />
        )}
        <SkippedProgramsWarning skipped={draft?.skipped} />
        {problem && <Callout tone="problem" notice={problem} />}
        {obstacle && 'localEdits' in obstacle && (
          <Callout tone="problem">
            <p>{t.localEdits}</p>
            <PathList paths={obstacle.localEdits} />
            <p>{t.localEditsHint}</p>
          </Callout>
        )}
        {obstacle && 'conflicts' in obstacle && (
          <Callout tone="problem">
            <p>{t.conflicts(base)}</p>
            <PathList paths={obstacle.conflicts} />
            <p>{t.conflictsHint(base, folder)}</p>
            {writer && (
              <Button
                small
                className="mt-2 mb-1"
                disabled={busy}
                onClick={() => run(() => askToResolve(writer.id, obstacle.conflicts))}
              >
                {t.askToResolve(writer.name)}
              </Button>
            )}
          </Callout>
        )}
      </div>
    </Dialog>
  );
}
