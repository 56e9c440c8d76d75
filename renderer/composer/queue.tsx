import { Clock, Paperclip, Pencil, X } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { composerMessages } from '#shared/messages/composer.ts';
import type { QueuedMessage } from '#shared/views.ts';
import { useDecision } from '../chat/use-decision.ts';
import { api } from '../connection/api.ts';
import { focusComposer, useChat, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { isComposing, isPlainEnter } from './keys.ts';

/** The messages that wait for the running turn to end. */
export function Queue(): ReactNode {
  const t = useMessages(composerMessages);
  const queue = useChat((chat) => chat.queue);
  if (queue.length === 0) return null;
  return (
    <ul aria-label={t.queued} className="max-h-44 divide-y overflow-y-auto rounded-lg border bg-sunken">
      {queue.map((message) => (
        <Queued key={message.id} message={message} />
      ))}
    </ul>
  );
}

function Queued({ message: { id, text, attachments } }: { message: QueuedMessage }): ReactNode {
  const t = useMessages(composerMessages);
  const common = useMessages(commonMessages);
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const [edited, setEdited] = useState<string>();
  const { run, problem } = useDecision();
  const replace = (next: string | null): void =>
    run(async () => {
      await api.composer.editQueued({ chatId, id, text: next });
      setEdited(undefined);
    });
  const save = (next: string): void => replace(next.trim() || attachments.length > 0 ? next : null);

  // The message may leave while it is being edited. The edit then goes to the composer.
  const keepEdit = useEffectEvent(() => edited?.trim() && edited !== text && focusComposer(store, edited));
  useEffect(() => () => void keepEdit(), []);

  return (
    <li className="py-0.5 pr-0.5 pl-3">
      <div className="flex items-center gap-2">
        <Clock className="text-muted" />
        {edited === undefined ? (
          <>
            <span className="flex-1 truncate text-soft">{text.slice(0, 300) || attachments[0]?.name}</span>
            {attachments.length > 0 && <Paperclip className="text-muted" />}
            <IconButton label={t.edit} onClick={() => setEdited(text)}>
              <Pencil className="size-3.5!" />
            </IconButton>
            <IconButton label={t.withdraw} className="-ml-2" onClick={() => replace(null)}>
              <X />
            </IconButton>
          </>
        ) : (
          <>
            <textarea
              autoFocus
              aria-label={t.queuedText}
              value={edited}
              className="control my-1 field-sizing-content max-h-32 resize-none"
              onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
              onChange={(event) => setEdited(event.target.value)}
              onKeyDown={(event) => {
                if (isPlainEnter(event)) save(edited);
                else if (event.key === 'Escape' && !isComposing(event)) {
                  setEdited(undefined);
                  focusComposer(store);
                } else return;
                event.preventDefault();
              }}
            />
            <Button small className="mr-1" onClick={() => save(edited)}>
              {common.save}
            </Button>
          </>
        )}
      </div>
      {problem && <Callout tone="problem" notice={problem} className="my-1" />}
    </li>
  );
}
