import { AlarmClock } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { chatMessages } from '#shared/messages/chat.ts';
import { commonMessages } from '#shared/messages/common.ts';
import type { Entry } from '#shared/transcript.ts';
import type { Activity } from '#shared/turns.ts';
import { api } from '../connection/api.ts';
import { useChat, useChatState } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { useProject, useRoleColor } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { durationText, momentText } from './format.ts';
import { COLUMN, LINE } from './layout.tsx';
import { PromptCard } from './prompt-card.tsx';

const CARDS = new Set<Entry['kind'] | undefined>(['failure', 'sprint']);

/** Under the last entry: what the chat is doing, or waiting for. */
export function ChatFooter(): ReactNode {
  const t = useMessages(chatMessages);
  const common = useMessages(commonMessages);
  const language = useLanguage();
  const chatId = useChat((chat) => chat.id);
  const prompt = useChat((chat) => chat.prompt);
  const running = useChat((chat) => chat.running);
  const resumeAt = useChat((chat) => chat.resumeAt);
  const elsewhere = useChat((chat) => chat.runningElsewhere);
  const asking = useChatState(({ tail }) =>
    tail.entries.some((entry) => 'status' in entry && entry.status === 'pending'),
  );
  const endsInCard = useChatState(({ tail }) => CARDS.has(tail.entries.at(-1)?.kind));
  return (
    // Under text it keeps the room of one line, so that the text stays still when a turn ends.
    <div className={`${COLUMN} flow-root pb-2 ${asking || endsInCard ? '' : 'min-h-9'}`}>
      {running && !asking && <Working {...running} />}
      {prompt && !elsewhere && <PromptCard key={`${prompt.kind} ${prompt.revision}`} prompt={prompt} />}
      {resumeAt !== undefined && (
        <div className={LINE}>
          <AlarmClock />
          {t.willResume(momentText(resumeAt, language))}
          <Button small variant="ghost" onClick={() => attempt(api.chats.update({ chatId, resumeAt: null }))}>
            {common.cancel}
          </Button>
        </div>
      )}
      {elsewhere && <Callout className="my-2">{t.runningElsewhere}</Callout>}
    </div>
  );
}

function Working({ startedAt, activity }: { startedAt: number; activity?: Activity }): ReactNode {
  const t = useMessages(chatMessages);
  const active = useChat((chat) => chat.active);
  const name = useProject(({ roles }) => roles.find((role) => role.id === active.role)?.name);
  const color = useRoleColor()(active.role);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const describe = (): string => {
    if (!activity) return t.working(name ?? agentName(active.agent));
    if (activity.kind === 'retrying') return t.retrying(activity.attempt, activity.detail);
    if (activity.kind === 'checking') return t.checking(activity.command);
    return activity.kind === 'compacting' ? t.compacting : t.loadingModel;
  };
  return (
    <div className={LINE}>
      <span style={{ background: color }} className="size-2 shrink-0 animate-pulse rounded-full" />
      <span className="truncate">{describe()}</span>
      {now - startedAt >= 3000 && (
        <span className="shrink-0 text-xs tabular-nums">{durationText(now - startedAt)}</span>
      )}
    </div>
  );
}
