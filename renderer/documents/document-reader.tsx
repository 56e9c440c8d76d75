import { ArrowLeft, ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { documentMessages } from '#shared/messages/flow.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { Markdown } from '../markdown/markdown.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { openPanel } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';

/** Reads the document again whenever `modifiedAt` changes. */
export function DocumentReader({ path, modifiedAt }: { path: string; modifiedAt: number | undefined }): ReactNode {
  const t = useMessages(documentMessages);
  const chatId = useChat((chat) => chat.id);
  const { value: text, problem } = useAnswer(() => api.documents.read({ chatId, path }), [chatId, path, modifiedAt]);
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-1 border-b px-2">
        <IconButton autoFocus label={t.back} onClick={() => openPanel('documents')}>
          <ArrowLeft />
        </IconButton>
        <h2 title={path} className="flex-1 truncate text-soft">
          {path}
        </h2>
        <IconButton label={t.openInEditor} onClick={() => attempt(api.documents.openInEditor({ chatId, path }))}>
          <ExternalLink />
        </IconButton>
      </div>
      <article aria-label={path} tabIndex={0} className="min-h-0 flex-1 overflow-y-auto px-5 py-4 -outline-offset-2">
        {problem && <Callout tone="problem" notice={problem} />}
        {text?.trim() === '' && <p className="text-muted">{t.blank}</p>}
        {text && <Markdown text={text} />}
      </article>
    </>
  );
}
