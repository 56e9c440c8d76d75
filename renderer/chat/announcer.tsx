import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { subjectOf } from '#shared/actions.ts';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { Entry } from '#shared/transcript.ts';
import { plainText } from '../markdown/plain-text.ts';
import { useChat, useChatState, useChatStore } from '../state/chat-store.ts';
import { useMessages, useNoticeText } from '../state/language.ts';
import { usePromptText } from './prompt-card.tsx';

/** A longer reply is better read in the transcript, at the listener's own pace. */
const SPOKEN_CHARACTERS = 1500;

/** Tells a screen reader of each reply once it is whole, and of each request. The transcript itself is silent. */
export function Announcer(): ReactNode {
  const t = useMessages(cardMessages);
  const textOf = useNoticeText();
  const promptText = usePromptText();
  const store = useChatStore();
  const [heard] = useState(() => store.getState().tail.entries.findLast(isNews)?.seq ?? -1);
  const news = useChatState(
    useShallow(({ tail }) => tail.entries.filter((entry) => entry.seq > heard && isNews(entry)).slice(-5)),
  );
  const prompt = useChat((chat) => chat.prompt);

  const words = (entry: Entry): string => {
    if (entry.kind === 'text') return plainText(entry.text.slice(0, SPOKEN_CHARACTERS));
    if (entry.kind === 'question') return entry.questions.map((question) => question.text).join(' ');
    if (entry.kind === 'failure') return textOf(entry.headline);
    if (entry.kind === 'notice') return textOf(entry.notice);
    if (entry.kind === 'relay') return textOf(entry.note);
    if (entry.kind === 'command') return entry.lines.map(textOf).join(' ');
    if (entry.kind !== 'permission') return t.sprintFinished;
    const { action } = entry;
    return `${'name' in action ? t.mayUse(action.name) : t.may[action.kind]} ${subjectOf(action)}`;
  };
  return (
    <div aria-live="polite" aria-relevant="additions" className="sr-only">
      {news.map((entry) => (
        <Spoken key={entry.seq} text={words(entry)} />
      ))}
      {prompt && <Spoken key={`prompt ${prompt.revision}`} text={promptText(prompt).title} />}
    </div>
  );
}

const NEWS = new Set<Entry['kind']>(['permission', 'question', 'failure', 'notice', 'relay', 'command', 'sprint']);

function isNews(entry: Entry): boolean {
  return entry.kind === 'text' ? !entry.open : NEWS.has(entry.kind);
}

/** As generated content, which is read aloud but is not found or copied a second time with the page's text. */
function Spoken({ text }: { text: string }): ReactNode {
  return <p data-text={text.slice(0, SPOKEN_CHARACTERS)} className="before:content-[attr(data-text)]" />;
}
