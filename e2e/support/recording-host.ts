import type { AgentEvent, Decision, ModelSelection, Ruling, TurnHost, TurnRequest } from '#app/agents/agent.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { Action, Answers, Question } from '#shared/turns.ts';

type EventOf<Type extends AgentEvent['type']> = AgentEvent & { type: Type };

export interface HostAnswers extends Partial<Pick<TurnHost, 'rule' | 'ask' | 'handoff' | 'emit'>> {
  /** The user's answer to a permission card. It is not asked when `rule` allows or denies. */
  authorize?: (action: Action, signal?: AbortSignal) => Decision | Promise<Decision>;
}

export interface RecordingHost extends TurnHost {
  readonly events: AgentEvent[];
  readonly rulings: { action: Action; ruling: Ruling }[];
  /** The actions for which the user saw a permission card. */
  readonly permissions: Action[];
  readonly questions: Question[][];
  readonly handoffs: unknown[];
  /** What the chat would show: the deltas that were not retracted. */
  readonly text: string;
  readonly thinking: string;
  readonly notices: Notice[];
  /** The last token. */
  readonly resume: string | undefined;
  eventsOf<Type extends AgentEvent['type']>(type: Type): EventOf<Type>[];
}

/** By default Relevo has no rules, the user allows everything and answers nothing, and a handoff is accepted. */
export function createRecordingHost(answers: HostAnswers = {}): RecordingHost {
  function shown(type: 'text' | 'thinking'): string {
    const kept = host.events.filter(
      (event, index): event is EventOf<typeof type> =>
        event.type === type &&
        !host.events.slice(index).some((later) => later.type === 'retract' && later.id === event.id),
    );
    return kept.map((event) => event.delta).join('');
  }

  const host: RecordingHost = {
    events: [],
    rulings: [],
    permissions: [],
    questions: [],
    handoffs: [],
    get text() {
      return shown('text');
    },
    get thinking() {
      return shown('thinking');
    },
    get notices() {
      return host.eventsOf('notice').map((event) => event.notice);
    },
    get resume() {
      return host.eventsOf('resume').at(-1)?.token;
    },
    eventsOf: (type) => host.events.filter((event): event is EventOf<typeof type> => event.type === type),
    emit(event) {
      host.events.push(event);
      answers.emit?.(event);
    },
    rule(action) {
      const ruling = answers.rule?.(action) ?? { verdict: 'default' };
      host.rulings.push({ action, ruling });
      return ruling;
    },
    async authorize(action, signal) {
      const ruling = host.rule(action);
      if (ruling.verdict === 'allow') return { allowed: true };
      if (ruling.verdict === 'deny') return { allowed: false, reason: ruling.reason };
      host.permissions.push(action);
      return answers.authorize?.(action, signal) ?? { allowed: true };
    },
    async ask(questions, signal): Promise<Answers | undefined> {
      host.questions.push(questions);
      return answers.ask?.(questions, signal);
    },
    async handoff(input) {
      host.handoffs.push(input);
      return answers.handoff?.(input) ?? { accepted: true, message: 'Handed off.' };
    },
  };
  return host;
}

export function turnRequest(fields: Pick<ModelSelection, 'model'> & Partial<TurnRequest>): TurnRequest {
  return {
    effort: 'auto',
    instructions: 'You are the developer.',
    text: 'Hello.',
    images: [],
    mode: 'ask',
    restricted: false,
    checkpoint: Promise.resolve(),
    signal: new AbortController().signal,
    ...fields,
  };
}
