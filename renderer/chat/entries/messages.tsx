import { CornerDownLeft } from 'lucide-react';
import { use, useState, type ReactNode } from 'react';
import { agentName, AUTO } from '#shared/agents.ts';
import { chatMessages } from '#shared/messages/chat.ts';
import { momentText } from '../format.ts';
import { findModel } from '#shared/routing/models.ts';
import type { Entry, EntryOf } from '#shared/transcript.ts';
import { CarryContext } from '../../aside/carry-context.ts';
import { AttachmentList } from '../../composer/attachment-list.tsx';
import { Markdown } from '../../markdown/markdown.tsx';
import { useAgent } from '../../state/app-store.ts';
import { useChat, useChatState } from '../../state/chat-store.ts';
import { useLanguage, useMessages } from '../../state/language.ts';
import { useProject, useRoleColor } from '../../state/project-store.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { ON_HOVER } from '../layout.tsx';

/** Characters of a pasted log or file that show before the rest is asked for. */
const LONG_MESSAGE = 2000;

export function UserMessage({ entry }: { entry: EntryOf<'user'> }): ReactNode {
  const t = useMessages(chatMessages);
  const [whole, setWhole] = useState(false);
  const { text, attachments = [] } = entry;
  const cut = !whole && text.length > LONG_MESSAGE;
  return (
    <div className="group mt-4 mb-1 flex items-end justify-end gap-1">
      <div className={ON_HOVER}>
        <CopyButton label={t.copyText} text={text} />
      </div>
      <div className="flex max-w-[85%] min-w-0 flex-col items-start gap-2 rounded-xl bg-selected px-3.5 py-2">
        <span className="sr-only select-none">{t.you}</span>
        <AttachmentList attachments={attachments} />
        {text && (
          <p className="text-base whitespace-pre-wrap wrap-anywhere">
            {cut ? `${text.slice(0, LONG_MESSAGE)}…` : text}
          </p>
        )}
        {cut && (
          <Button small onClick={() => setWhole(true)}>
            {t.showAll}
          </Button>
        )}
      </div>
    </div>
  );
}

export function TurnHeading({ entry }: { entry: EntryOf<'turn'> }): ReactNode {
  const language = useLanguage();
  const color = useRoleColor()(entry.role.id);
  const models = useAgent(entry.agent)?.models ?? [];
  const isAside = useChat((chat) => chat.aside !== undefined);
  const hasRole = useProject(({ library }) => !isAside || library.roles.some(({ id }) => id === entry.role.id));
  // What answered outranks what was asked for.
  const id = entry.answeredBy ?? entry.model;
  const route = [agentName(entry.agent), findModel(models, id)?.name ?? id, entry.effort !== AUTO && entry.effort];
  return (
    <div className="mt-4 mb-0.5 flex gap-2">
      <span style={{ background: color }} className="mt-1.5 size-2 shrink-0 rounded-full" />
      <h2 className="min-w-0 text-muted wrap-anywhere" title={`${id} · ${momentText(entry.at, language)}`}>
        {hasRole && (
          <span style={{ color }} className="mr-1 font-semibold">
            {entry.role.name}{' '}
          </span>
        )}
        {route.filter(Boolean).join(' · ')}
      </h2>
    </div>
  );
}

const FOLLOWERS = new Set<Entry['kind']>(['tool', 'permission', 'question', 'thinking', 'handoff', 'changes', 'check']);

export function Reply({ seq, text, open }: { seq: number; text: string; open?: boolean }): ReactNode {
  const t = useMessages(chatMessages);
  const carry = use(CarryContext);
  // Where the turn has more to show, a row of buttons would leave a hole: the button floats over the corner.
  const leadsOn = useChatState(({ shown }) => {
    const kind = shown.entries.find((entry) => entry.seq > seq)?.kind;
    return kind !== undefined && FOLLOWERS.has(kind);
  });
  return (
    <div className="group relative py-1">
      <Markdown text={text} />
      {!open && (
        <div
          className={`flex gap-1 ${leadsOn ? `absolute right-0 bottom-0 rounded-md bg-canvas ${ON_HOVER}` : '-mb-2 -ml-1.5'}`}
        >
          <span className={carry ? undefined : ON_HOVER}>
            <CopyButton label={t.copyReply} text={text} />
          </span>
          {carry && (
            <Button small variant="ghost" className="text-xs" onClick={() => carry(text)}>
              <CornerDownLeft className="size-3.5!" />
              {t.carry}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
