import { CirclePause, FileText, Gauge, Repeat, Stamp, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { Prompt } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { focusComposer, useChat, useChatStore } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { openPanel } from '../state/navigation-store.ts';
import { useRoleName } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { countText } from './format.ts';
import { Card, Verbatim } from './layout.tsx';
import { useDecision } from './use-decision.ts';

const ICONS = { gate: <Stamp />, held: <CirclePause />, capped: <Repeat />, budget: <Gauge />, check: <Terminal /> };

interface PromptText {
  title: string;
  hint?: string;
  proceed: string;
  decline?: string;
}

export function usePromptText(): (prompt: Prompt) => PromptText {
  const t = useMessages(cardMessages);
  const language = useLanguage();
  const nameOf = useRoleName();
  return (prompt) => {
    switch (prompt.kind) {
      case 'gate': {
        const hint = prompt.next ? t.gateNext(nameOf(prompt.next)) : t.gateLast;
        return { title: t.gate(nameOf(prompt.role)), hint, proceed: t.approve };
      }
      case 'held':
        return { title: t.held(nameOf(prompt.role)), proceed: t.goOn };
      case 'capped': {
        const title = prompt.byCheck ? t.cappedByCheck(prompt.rounds) : t.capped(nameOf(prompt.role), prompt.rounds);
        return { title, hint: t.cappedHint, proceed: t.acceptAsIs, decline: t.oneMoreRound };
      }
      case 'budget': {
        const hint = t.budgetHint(
          countText(prompt.spent, language),
          countText(prompt.budget, language),
          nameOf(prompt.role),
        );
        return { title: t.budget, hint, proceed: t.pastBudget };
      }
      case 'check':
        return { title: t.check, hint: t.checkHint, proceed: t.runCheck, decline: t.skipCheck };
    }
  };
}

/** What the flow is waiting for the user to decide. */
export function PromptCard({ prompt }: { prompt: Prompt }): ReactNode {
  const t = useMessages(cardMessages);
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const { title, hint, proceed, decline } = usePromptText()(prompt);
  const { run, busy, problem } = useDecision();
  const decide = (decision: 'proceed' | 'decline'): void =>
    run(() => api.flow.decide({ chatId, revision: prompt.revision, decision }));
  const path = prompt.kind === 'gate' ? prompt.document : undefined;
  const actions = (
    <>
      <Button variant="primary" disabled={busy} onClick={() => decide('proceed')}>
        {proceed}
      </Button>
      {decline && (
        <Button disabled={busy} onClick={() => decide('decline')}>
          {decline}
        </Button>
      )}
      {prompt.kind === 'gate' && <Button onClick={() => focusComposer(store)}>{t.askForChanges}</Button>}
      {path && (
        <Button variant="ghost" title={path} onClick={() => openPanel('documents', path)}>
          <FileText />
          {t.read(path.slice(path.lastIndexOf('/') + 1))}
        </Button>
      )}
    </>
  );
  return (
    <Card asking icon={ICONS[prompt.kind]} title={title} actions={actions}>
      {hint && <p className="-mt-1.5 text-muted">{hint}</p>}
      {prompt.kind === 'check' && <Verbatim whole text={prompt.command} />}
      {problem && <Callout tone="problem" notice={problem} />}
    </Card>
  );
}
