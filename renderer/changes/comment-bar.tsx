import { MessageSquareText, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { changeMessages } from '#shared/messages/changes.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useChat } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Select } from '../ui/select.tsx';
import { loadComments, saveComment, useComments } from './changes-store.ts';

/** The unsent comments, also those on lines that are no longer in view, and who they go to. */
export function CommentBar({ author, onSent }: { author: string | undefined; onSent?: () => void }): ReactNode {
  const t = useMessages(changeMessages);
  const language = useLanguage();
  const chatId = useChat((chat) => chat.id);
  const roles = useProject((project) => project.roles);
  const comments = useComments();
  const [chosen, setChosen] = useState<string>();
  const { run, busy, problem } = useCall();
  const role = (
    roles.find(({ id }) => id === (chosen ?? author)) ??
    roles.find(({ writes }) => writes === 'all') ??
    roles[0]
  )?.id;
  if (comments.length === 0 || !role) return null;
  const send = async (): Promise<void> => {
    await api.review.sendComments({ chatId, role, language });
    await loadComments(chatId);
    onSent?.();
  };
  return (
    <div className="flex flex-col gap-2 border-t p-3">
      <details>
        <summary className="sidebar-row cursor-default px-1 hover:bg-hover">
          <MessageSquareText className="text-accent" />
          <span className="font-medium text-ink">{t.comments(comments.length)}</span>
        </summary>
        <ul className="max-h-40 overflow-y-auto">
          {comments.map((comment, index) => (
            <li key={index} className="flex items-center gap-1 py-0.5 pl-1">
              <div className="min-w-0 flex-1" title={comment.text}>
                <p className="truncate font-mono text-xs text-muted">{`${comment.path}:${comment.line}`}</p>
                <p className="truncate">{comment.text}</p>
              </div>
              <IconButton label={t.deleteComment} onClick={() => saveComment(chatId, { ...comment, text: '' })}>
                <Trash2 />
              </IconButton>
            </li>
          ))}
        </ul>
      </details>
      <div className="flex flex-wrap gap-2">
        <Select
          label={t.recipient}
          value={role}
          options={roles.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setChosen}
          className="flex-1 basis-44"
        />
        <Button variant="primary" className="grow" disabled={busy} onClick={() => run(send)}>
          {t.send}
        </Button>
      </div>
      {problem && <Callout tone="problem" notice={problem} />}
    </div>
  );
}
