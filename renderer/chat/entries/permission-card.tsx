import { ShieldCheck, ShieldOff, ShieldQuestion, ShieldX } from 'lucide-react';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { EntryOf } from '#shared/transcript.ts';
import { api } from '../../connection/api.ts';
import { useChat } from '../../state/chat-store.ts';
import { useMessages } from '../../state/language.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { isPlainEnter } from '../../composer/keys.ts';
import { Card, Fold } from '../layout.tsx';
import { useDecision } from '../use-decision.ts';
import { ActionDetail, ActionSummary } from './action.tsx';

const SETTLED_ICONS = { allowed: <ShieldCheck />, denied: <ShieldX />, expired: <ShieldOff /> };

export function PermissionCard({ entry }: { entry: EntryOf<'permission'> }): ReactNode {
  const t = useMessages(cardMessages);
  const chatId = useChat((chat) => chat.id);
  const [feedback, setFeedback] = useState('');
  const { run, busy, problem } = useDecision();
  const { seq, action, status } = entry;

  if (status !== 'pending') {
    return (
      <Fold icon={SETTLED_ICONS[status]} summary={<ActionSummary verb={t.permission[status]} action={action} />}>
        <ActionDetail action={action} />
      </Fold>
    );
  }

  const answer = (chosen: 'allow' | 'always' | 'deny'): void => {
    const reason = chosen === 'deny' ? feedback.trim() || undefined : undefined;
    run(() => api.composer.answerPermission({ chatId, seq, answer: chosen, feedback: reason }));
  };
  // The next request may appear under the pointer, where the second half of a double click would allow it unread.
  const grant = (chosen: 'allow' | 'always') => (event: MouseEvent) => event.detail < 2 && answer(chosen);
  const actions = (
    <>
      <Button variant="primary" disabled={busy} onClick={grant('allow')}>
        {t.allow}
      </Button>
      {entry.canRemember && (
        <Button disabled={busy} onClick={grant('always')}>
          {t.allowAlways}
        </Button>
      )}
      <div className="flex flex-1 basis-52 gap-2">
        <Button disabled={busy} onClick={() => answer('deny')}>
          {t.deny}
        </Button>
        <input
          aria-label={t.denyReason}
          placeholder={t.denyReason}
          value={feedback}
          className="control min-w-0 border-transparent bg-transparent py-1 hover:border-line-strong"
          onChange={(event) => setFeedback(event.target.value)}
          onKeyDown={(event) => isPlainEnter(event) && feedback.trim() && answer('deny')}
        />
      </div>
    </>
  );
  const title = 'name' in action ? t.mayUse(action.name) : t.may[action.kind];
  return (
    <Card asking icon={<ShieldQuestion />} title={title} actions={actions}>
      <ActionDetail action={action} />
      {problem && <Callout tone="problem" notice={problem} />}
    </Card>
  );
}
