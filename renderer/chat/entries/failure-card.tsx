import { CircleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import { own } from '#shared/routing/route.ts';
import type { EntryOf } from '#shared/transcript.ts';
import { api } from '../../connection/api.ts';
import type { Call } from '../../connection/use-call.ts';
import { ModelSelect } from '../../models/model-select.tsx';
import { useChat, useChatState } from '../../state/chat-store.ts';
import { useLanguage, useMessages, useNoticeText } from '../../state/language.ts';
import { openDialog } from '../../state/navigation-store.ts';
import { useProject } from '../../state/project-store.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { momentText } from '../format.ts';
import { Card, Fold, Verbatim } from '../layout.tsx';
import { useDecision } from '../use-decision.ts';

interface RemedyProps {
  entry: EntryOf<'failure'>;
  call: Call;
}

export function FailureCard({ entry }: { entry: EntryOf<'failure'> }): ReactNode {
  const t = useMessages(cardMessages);
  const textOf = useNoticeText();
  const call = useDecision();
  // Once the chat has gone on, the failure is history and offers nothing.
  const current = useChatState(({ tail, chat }) => {
    const latest = tail.entries.findLast(({ kind }) => kind === 'failure' || kind === 'turn');
    return latest?.seq === entry.seq && !chat?.running;
  });
  const { failure } = entry;
  const headline = textOf(entry.headline);
  const cause = failure.notice && textOf(failure.notice);
  const Remedies = failure.kind === 'model-refused' ? OtherModel : GoOn;
  return (
    <Card
      icon={<CircleAlert className="text-danger" />}
      title={headline}
      actions={current && <Remedies entry={entry} call={call} />}
    >
      {cause && cause !== headline && <p className="-mt-1.5 text-soft wrap-anywhere">{cause}</p>}
      {failure.detail && (
        <div className="-my-1.5">
          <Fold summary={t.agentsWords(agentName(entry.agent))}>
            <Verbatim text={failure.detail} />
          </Fold>
        </div>
      )}
      {call.problem && <Callout tone="problem" notice={call.problem} />}
    </Card>
  );
}

/** Changes the model and sends nothing: the message is back in the composer. */
function OtherModel({ entry: { role, agent, alternative }, call }: RemedyProps): ReactNode {
  const t = useMessages(cardMessages);
  const chatId = useChat((chat) => chat.id);
  const projectId = useChat((chat) => chat.projectId);
  const hasOwnModel = useChat(({ aside }) => aside !== undefined && aside.role === undefined);
  // The model may also be changed in the table, or in the selector of «Aparte».
  const row = useProject(({ rows }) => own(rows, role.id));
  const ownModel = useChat(({ topBar }) => own(topBar, agent)?.model);
  const choice = hasOwnModel ? ownModel : `${row?.agent} ${own(row?.choices ?? {}, agent)?.model}`;
  const [refusedChoice] = useState(choice);
  const [changed, setChanged] = useState(false);
  const choose = (model: string | null): void =>
    call.run(async () => {
      if (hasOwnModel) await api.chats.update({ chatId, topBar: { agent, model } });
      else await api.routing.setChoice({ projectId, chatId, role: role.id, agent, model });
      setChanged(true);
    });
  if (changed || choice !== refusedChoice)
    return (
      <p role="status" className="text-soft">
        {t.modelChanged}
      </p>
    );
  return (
    <>
      {alternative && (
        <Button variant="primary" disabled={call.busy} onClick={() => choose(alternative.id)}>
          {t.useModel(alternative.name)}
        </Button>
      )}
      {hasOwnModel ? (
        <ModelSelect
          className="w-auto! font-medium"
          label={t.chooseAnother}
          agent={agent}
          value={undefined}
          inherited={t.chooseAnother}
          onChange={choose}
        />
      ) : (
        <Button onClick={() => openDialog('role-table')}>{t.chooseAnother}</Button>
      )}
    </>
  );
}

function GoOn({ entry: { failure, otherAgent }, call }: RemedyProps): ReactNode {
  const t = useMessages(cardMessages);
  const language = useLanguage();
  const chatId = useChat((chat) => chat.id);
  const waiting = useChat((chat) => chat.resumeAt !== undefined);
  const { resetsAt } = failure;
  const retry = (agent?: string): void => call.run(() => api.flow.retry({ chatId, agent }));
  return (
    <>
      {otherAgent && (
        <Button variant="primary" disabled={call.busy} onClick={() => retry(otherAgent)}>
          {t.goOnWith(agentName(otherAgent))}
        </Button>
      )}
      {resetsAt !== undefined && !waiting && (
        <Button disabled={call.busy} onClick={() => call.run(() => api.chats.update({ chatId, resumeAt: resetsAt }))}>
          {t.resumeAt(momentText(resetsAt, language))}
        </Button>
      )}
      <Button disabled={call.busy} onClick={() => retry()}>
        {t.retry}
      </Button>
    </>
  );
}
