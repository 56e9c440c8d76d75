import { NoticeError } from '#shared/notices/notice.ts';
import type { EntryOf } from '#shared/transcript.ts';
import type { Action, Answers, Question } from '#shared/turns.ts';
import type { Transcript } from './transcript.ts';

export interface PermissionAnswer {
  answer: 'allow' | 'always' | 'deny';
  feedback?: string;
}

type Pending =
  | { entry: EntryOf<'permission'>; resolve: (answer: PermissionAnswer | undefined) => void }
  | { entry: EntryOf<'question'>; resolve: (answers: Answers | undefined) => void };

const HIDDEN_ANSWER = '••••••';

/** The permissions and questions that a chat's turn is waiting on. Each resolves to undefined if it is withdrawn. */
export class Cards {
  readonly #transcript: Transcript;
  readonly #onWaiting: (waiting: boolean) => void;
  readonly #pending = new Map<number, Pending>();

  constructor(transcript: Transcript, onWaiting: (waiting: boolean) => void) {
    this.#transcript = transcript;
    this.#onWaiting = onWaiting;
  }

  askPermission(action: Action, canRemember: boolean, signal: AbortSignal): Promise<PermissionAnswer | undefined> {
    return this.#open(signal, (resolve: (answer: PermissionAnswer | undefined) => void) => ({
      entry: this.#transcript.append({ kind: 'permission', action, canRemember, status: 'pending' }),
      resolve,
    }));
  }

  askQuestions(questions: Question[], signal: AbortSignal): Promise<Answers | undefined> {
    return this.#open(signal, (resolve: (answers: Answers | undefined) => void) => ({
      entry: this.#transcript.append({ kind: 'question', questions, status: 'pending' }),
      resolve,
    }));
  }

  answerPermission(seq: number, answer: PermissionAnswer): void {
    const { entry, resolve } = this.#find(seq, 'permission');
    this.#close({ ...entry, status: answer.answer === 'deny' ? 'denied' : 'allowed' });
    resolve(answer);
  }

  answerQuestions(seq: number, answers: Answers | undefined): void {
    const { entry, resolve } = this.#find(seq, 'question');
    const stored = answers?.map((answer, index) => (entry.questions[index]?.secret ? [HIDDEN_ANSWER] : answer));
    this.#close({ ...entry, status: answers ? 'answered' : 'expired', answers: stored });
    resolve(answers);
  }

  #open<Answer>(
    signal: AbortSignal,
    create: (resolve: (answer: Answer | undefined) => void) => Pending,
  ): Promise<Answer | undefined> {
    if (signal.aborted) return Promise.resolve(undefined);
    return new Promise((resolve, reject) => {
      const pending = create(resolve);
      const { entry } = pending;
      this.#pending.set(entry.seq, pending);
      const withdraw = (): void => {
        if (!this.#pending.delete(entry.seq)) return;
        try {
          this.#close({ ...entry, status: 'expired' });
          resolve(undefined);
        } catch (error) {
          reject(error);
        }
      };
      signal.addEventListener('abort', withdraw, { once: true });
      this.#onWaiting(true);
    });
  }

  #find<Kind extends 'permission' | 'question'>(seq: number, kind: Kind): Extract<Pending, { entry: { kind: Kind } }> {
    const pending = this.#pending.get(seq);
    if (pending?.entry.kind !== kind) throw new NoticeError({ code: 'cardGone' });
    return pending as Extract<Pending, { entry: { kind: Kind } }>;
  }

  /** An answer that cannot be stored is not given, and the card can be answered again. */
  #close(entry: Pending['entry']): void {
    this.#onWaiting([...this.#pending.keys()].some((seq) => seq !== entry.seq));
    this.#transcript.replace(entry);
    this.#pending.delete(entry.seq);
  }
}
