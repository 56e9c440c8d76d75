import { Pencil, Trash2 } from 'lucide-react';
import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { LineComment, LinePlace } from '#shared/changes.ts';
import { changeMessages } from '#shared/messages/changes.ts';
import { isComposing } from '../composer/keys.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { saveComment } from './changes-store.ts';

interface CommentBoxProps {
  comment: LineComment;
  isEditing: boolean;
  onEdit: (place: LinePlace | undefined) => void;
}

/** Under its line. It is saved as it is typed, so no way of leaving it loses it. */
export function CommentBox({ comment, isEditing, onEdit }: CommentBoxProps): ReactNode {
  const t = useMessages(changeMessages);
  const chatId = useChat((chat) => chat.id);
  const box = useRef<HTMLDivElement>(null);
  const backToLine = (): void => {
    const numbers = box.current?.previousElementSibling?.querySelectorAll<HTMLElement>('[data-line]');
    [...(numbers ?? [])].at(comment.side === 'old' ? 0 : -1)?.focus();
    onEdit(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const ends = event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey));
    if (!ends || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    backToLine();
  };
  const remove = (): void => {
    backToLine();
    saveComment(chatId, { ...comment, text: '' });
  };
  return (
    <div ref={box} className="border-y bg-sunken px-4 py-2.5 font-sans text-sm">
      {isEditing ? (
        <div className="flex max-w-180 items-end gap-2">
          <textarea
            autoFocus
            rows={2}
            aria-label={t.commentOn[comment.side](comment.line)}
            placeholder={t.commentPlaceholder}
            defaultValue={comment.text}
            className="control field-sizing-content min-h-14 resize-none"
            onChange={({ target }) => saveComment(chatId, { ...comment, text: target.value })}
            onKeyDown={onKeyDown}
          />
          <Button onClick={backToLine}>{t.commentDone}</Button>
        </div>
      ) : (
        <div className="flex max-w-180 items-start rounded-lg border border-l-2 border-l-accent bg-raised p-1 pl-3">
          <p className="min-w-0 flex-1 py-1 whitespace-pre-wrap wrap-anywhere">{comment.text}</p>
          <IconButton label={t.editComment} onClick={() => onEdit(comment)}>
            <Pencil />
          </IconButton>
          <IconButton label={t.deleteComment} onClick={remove}>
            <Trash2 />
          </IconButton>
        </div>
      )}
    </div>
  );
}
