import { CircleCheck, FileDiff, FolderGit2, GitCommitHorizontal } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { lineTotals, type Review } from '#shared/changes.ts';
import { changeMessages, commitMessages } from '#shared/messages/changes.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { LineCounts } from '../diff/file-diff.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Select } from '../ui/select.tsx';
import { Tag } from '../ui/tag.tsx';
import { loadComments, refresh, remember, useIsRunning, useRefreshOnFocus, useRevision } from './changes-store.ts';
import { CommentBar } from './comment-bar.tsx';
import { CommitDialog } from './commit-dialog.tsx';
import { DiffView } from './diff-view.tsx';
import { FileList, PathList } from './file-list.tsx';
import { UndoControl } from './undo-control.tsx';
import { undoneAs, useScopes, type ScopeOption } from './use-scopes.ts';
import { WorktreeCard } from './worktree-card.tsx';

export function ChangesPanel(): ReactNode {
  const t = useMessages(changeMessages);
  const common = useMessages(commonMessages);
  const chatId = useChat((chat) => chat.id);
  const { value: review, problem } = useAnswer(() => api.review.get({ chatId }), [chatId, useRevision()]);
  useRefreshOnFocus();
  useEffect(() => attempt(loadComments(chatId)), [chatId]);

  if (problem) return <Callout tone="problem" notice={problem} className="m-4" />;
  if (!review) return <p className="p-4 text-muted">{common.loading}</p>;
  if (review.git === 'no-git') {
    return (
      <EmptyState icon={<FolderGit2 />} title={t.noGit} hint={t.noGitHint}>
        <Button onClick={refresh}>{t.lookAgain}</Button>
      </EmptyState>
    );
  }
  if (review.git === 'no-repository') {
    return (
      <EmptyState icon={<FolderGit2 />} title={t.noRepository} hint={t.noRepositoryHint}>
        <Button onClick={() => attempt(api.review.initRepository({ chatId }).then(refresh))}>{t.init}</Button>
      </EmptyState>
    );
  }
  return <Changes turns={review.turns} />;
}

function Changes({ turns }: Pick<Review, 'turns'>): ReactNode {
  const t = useMessages(changeMessages);
  const commit = useMessages(commitMessages);
  const chatId = useChat((chat) => chat.id);
  const inWorktree = useChat((chat) => chat.worktree !== undefined);
  const running = useIsRunning();
  const { options, current } = useScopes(turns);
  const [committing, setCommitting] = useState(false);
  return (
    <>
      {inWorktree && <WorktreeCard />}
      <div className="px-3 pt-3">
        <Select
          label={t.scope}
          value={current.value}
          options={options}
          onChange={(value) => remember(chatId, { scope: options.find((option) => option.value === value)?.scope })}
        />
      </div>
      <ScopeFiles key={current.value} option={current} />
      <CommentBar author={current.author} />
      <div className="flex flex-col border-t p-3">
        <Button disabled={running} title={running ? t.busy : undefined} onClick={() => setCommitting(true)}>
          <GitCommitHorizontal />
          {commit.open}
        </Button>
      </div>
      {committing && <CommitDialog onClose={() => setCommitting(false)} />}
    </>
  );
}

function ScopeFiles({ option: { scope, label, author, turn } }: { option: ScopeOption }): ReactNode {
  const t = useMessages(changeMessages);
  const common = useMessages(commonMessages);
  const chatId = useChat((chat) => chat.id);
  const { value: changes, problem } = useAnswer(() => api.review.changes({ chatId, scope }), [chatId, useRevision()]);
  const [openPath, setOpenPath] = useState<string>();
  if (!changes) {
    return (
      <div className="flex-1 p-3">
        {problem ? <Callout tone="problem" notice={problem} /> : <p className="px-1 text-muted">{common.loading}</p>}
      </div>
    );
  }
  const { files } = changes;
  if (files.length === 0) {
    return scope.kind === 'uncommitted' ? (
      <EmptyState icon={<CircleCheck />} title={t.clean} hint={t.cleanHint} />
    ) : (
      <EmptyState icon={<FileDiff />} title={t.empty} hint={t.emptyHint} />
    );
  }
  const file = files.find(({ path }) => path === openPath);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 py-2 pr-3 pl-4">
        <span className="py-1 text-muted">{t.files(files.length)}</span>
        {turn?.undone ? <Tag>{t[undoneAs(turn)]}</Tag> : <LineCounts {...lineTotals(files)} />}
        {turn && <UndoControl turn={turn} />}
        {turn && turn.ignored.length > 0 && (
          <Callout tone="warning" className="w-full">
            <p>{t.ignored}</p>
            <PathList paths={turn.ignored} />
          </Callout>
        )}
      </div>
      <FileList changes={changes} kept={turn?.kept} onOpen={setOpenPath} />
      {file && <DiffView title={label} changes={changes} file={file} author={author} onOpen={setOpenPath} />}
    </>
  );
}
