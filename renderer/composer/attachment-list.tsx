import { File, LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { composerMessages } from '#shared/messages/composer.ts';
import type { Attachment } from '#shared/transcript.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { IconButton } from '../ui/button.tsx';

const CHIP = 'flex h-9 max-w-56 items-center gap-2 rounded-lg border bg-canvas px-2 text-soft';

/** A larger image is not worth fetching for a thumbnail. */
const THUMBNAIL_BYTES = 5 * 2 ** 20;

interface AttachmentListProps {
  attachments: readonly Attachment[];
  arriving?: readonly string[];
  onRemove?: (id: string) => void;
  className?: string;
}

export function AttachmentList({
  attachments,
  arriving = [],
  onRemove,
  className = '',
}: AttachmentListProps): ReactNode {
  const t = useMessages(composerMessages);
  if (attachments.length + arriving.length === 0) return null;
  return (
    <ul aria-label={t.attachments} className={`flex max-w-full flex-wrap gap-1.5 ${className}`}>
      {attachments.map((attachment) => (
        <li key={attachment.id} title={attachment.name} className={CHIP}>
          {/^image\/(?:png|jpeg|gif|webp)$/.test(attachment.mediaType) && attachment.bytes <= THUMBNAIL_BYTES ? (
            <Thumbnail {...attachment} />
          ) : (
            <File />
          )}
          <span className="truncate">{attachment.name}</span>
          {onRemove && (
            <IconButton
              label={t.remove(attachment.name)}
              className="-mx-1 size-6!"
              onClick={() => onRemove(attachment.id)}
            >
              <X className="size-3.5!" />
            </IconButton>
          )}
        </li>
      ))}
      {arriving.map((name, index) => (
        <li key={index} aria-busy className={CHIP}>
          <LoaderCircle className="animate-spin" />
          <span className="truncate">{name}</span>
        </li>
      ))}
    </ul>
  );
}

function Thumbnail({ id, mediaType }: Attachment): ReactNode {
  const chatId = useChat((chat) => chat.id);
  const { value } = useAnswer(() => api.composer.readAttachment({ chatId, id }), [chatId, id]);
  const look = '-ml-1 size-7 shrink-0 rounded bg-hover object-cover';
  return value ? (
    <img alt="" src={`data:${mediaType};base64,${value.base64}`} className={look} />
  ) : (
    <span className={look} />
  );
}
