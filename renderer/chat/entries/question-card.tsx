import { MessageCircleQuestion } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { EntryOf } from '#shared/transcript.ts';
import type { Answers, Question } from '#shared/turns.ts';
import { api } from '../../connection/api.ts';
import { useChat } from '../../state/chat-store.ts';
import { useMessages } from '../../state/language.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Card } from '../layout.tsx';
import { useDecision } from '../use-decision.ts';

interface Reply {
  chosen: string[];
  typed: string;
}

const NO_REPLY: Reply = { chosen: [], typed: '' };

export function QuestionCard({ entry }: { entry: EntryOf<'question'> }): ReactNode {
  const t = useMessages(cardMessages);
  if (entry.status === 'pending') return <QuestionForm entry={entry} />;
  return (
    <div className="my-1.5 flex gap-2 rounded-lg bg-sunken px-3 py-2">
      <MessageCircleQuestion className="mt-0.5 text-muted" />
      <dl className="flex min-w-0 flex-col wrap-anywhere">
        {entry.questions.map((question, index) => {
          const answer = entry.answers?.[index]?.join(', ');
          return (
            <div key={index} className="not-first:mt-2">
              <dt className="text-muted">{question.text}</dt>
              <dd>{question.secret && entry.answers ? '••••••' : answer || t.unanswered}</dd>
            </div>
          );
        })}
      </dl>
    </div>
  );
}

function QuestionForm({ entry: { seq, questions } }: { entry: EntryOf<'question'> }): ReactNode {
  const t = useMessages(cardMessages);
  const chatId = useChat((chat) => chat.id);
  const [replies, setReplies] = useState(() => questions.map(() => NO_REPLY));
  const { run, busy, problem } = useDecision();
  const answers = replies.map(({ chosen, typed }) => (typed.trim() ? [...chosen, typed] : chosen));
  const send = (given: Answers | null): void => run(() => api.composer.answerQuestion({ chatId, seq, answers: given }));
  const actions = (
    <>
      <Button type="submit" variant="primary" disabled={busy || answers.some((answer) => answer.length === 0)}>
        {t.answer}
      </Button>
      <Button variant="ghost" disabled={busy} onClick={() => send(null)}>
        {t.skip}
      </Button>
    </>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        send(answers);
      }}
    >
      <Card asking icon={<MessageCircleQuestion />} title={t.questions(questions.length)} actions={actions}>
        {questions.map((question, index) => (
          <QuestionField
            key={index}
            question={question}
            reply={replies[index] ?? NO_REPLY}
            onChange={(reply) => setReplies(replies.with(index, reply))}
          />
        ))}
        {problem && <Callout tone="problem" notice={problem} />}
      </Card>
    </form>
  );
}

interface QuestionFieldProps {
  question: Question;
  reply: Reply;
  onChange: (reply: Reply) => void;
}

function QuestionField({ question, reply, onChange }: QuestionFieldProps): ReactNode {
  const t = useMessages(cardMessages);
  const name = useId();
  const { multiple, options } = question;
  const toggle = (label: string, on: boolean): void => {
    const others = reply.chosen.filter((each) => each !== label);
    onChange(multiple ? { ...reply, chosen: on ? [...others, label] : others } : { chosen: [label], typed: '' });
  };
  const freeText = options.length > 0 ? t.otherAnswer : t.yourAnswer;
  return (
    <fieldset className="min-w-0 wrap-anywhere">
      <legend className="mb-1.5 text-base">
        {question.header && <Tag>{question.header}</Tag>} {question.text}
      </legend>
      {options.map(({ label, description }, index) => (
        <label key={index} className="flex gap-2 rounded-md px-2 py-1.5 hover:bg-hover has-checked:bg-hover">
          <input
            type={multiple ? 'checkbox' : 'radio'}
            name={name}
            checked={reply.chosen.includes(label)}
            className="mt-0.5"
            onChange={(event) => toggle(label, event.target.checked)}
          />
          <span>
            {label} {description && <span className="block text-muted">{description}</span>}
          </span>
        </label>
      ))}
      <input
        type={question.secret ? 'password' : 'text'}
        autoComplete="off"
        aria-label={freeText}
        placeholder={freeText}
        value={reply.typed}
        className="control mt-1.5"
        onChange={(event) => onChange({ chosen: multiple ? reply.chosen : [], typed: event.target.value })}
      />
    </fieldset>
  );
}
