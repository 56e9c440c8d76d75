import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Api } from '#shared/contract/contract.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Entry, EntryOf } from '#shared/transcript.ts';
import type { ChatEvent, ChatView } from '#shared/views.ts';
import { isWrongUsage } from '../failure.ts';
import { warn } from '../output.ts';
import { activityText } from './entry-text.ts';
import { overriddenFlags, type RunOptions } from './options.ts';
import { isFailure, type Printer } from './printers.ts';
import { askPermission, askQuestions, canAsk } from './terminal.ts';

/** Prints what happens in a chat from now on, and answers its permissions and questions. */
export class Follower {
  chat: ChatView;
  /** The kinds of entry that the chat has gained. */
  readonly seen = new Set<Entry['kind']>();
  failed = false;
  /** A slash command named something that does not exist. */
  misused = false;
  /** A permission was denied because nobody could answer it. */
  blocked = false;
  readonly #api: Api;
  readonly #events: AsyncIterator<ChatEvent[]>;
  readonly #printer: Printer;
  readonly #options: RunOptions;
  readonly #warnedRoles = new Set<string>();
  /** The cards that wait for an answer. Aborting one takes its question off the terminal. */
  readonly #cards = new Map<number, AbortController>();
  #answering = Promise.resolve();
  #lastSeq: number;

  static async start(api: Api, chatId: string, printer: Printer, options: RunOptions): Promise<Follower> {
    const events = await api.chats.watch({ chatId });
    const first = await events.next();
    const snapshot = first.done ? undefined : first.value[0];
    if (snapshot?.type !== 'snapshot') throw new NoticeError({ code: 'chatGone', id: chatId });
    return new Follower(api, events, snapshot, printer, options);
  }

  private constructor(
    api: Api,
    events: AsyncIterator<ChatEvent[]>,
    { chat, page }: ChatEvent & { type: 'snapshot' },
    printer: Printer,
    options: RunOptions,
  ) {
    this.#api = api;
    this.#events = events;
    this.#printer = printer;
    this.#options = options;
    this.chat = chat;
    this.#lastSeq = page.entries.at(-1)?.seq ?? 0;
  }

  /**
   * Call it after a message or a decision was accepted. The core builds each batch when it is asked for, so the first
   * view here already shows that work: running, or over.
   */
  async untilIdle(): Promise<void> {
    do {
      const batch = await this.#events.next();
      if (batch.done) throw new NoticeError({ code: 'chatGone', id: this.chat.id });
      const before = activityText(this.chat.running?.activity);
      for (const event of batch.value) if ('chat' in event) this.chat = event.chat;
      for (const event of batch.value) this.#take(event);
      const activity = activityText(this.chat.running?.activity);
      if (activity && activity !== before) this.#printer.note('activity', activity);
    } while (this.chat.running);
    await this.#answering;
    this.#printer.flush();
  }

  #take(event: ChatEvent): void {
    if (event.type === 'entry') this.#takeEntry(event.entry);
    else if (event.type === 'delta' || event.type === 'remove') this.#printer.show(event);
    else if (event.type === 'snapshot')
      for (const entry of event.page.entries.filter(({ seq }) => seq > this.#lastSeq)) this.#takeEntry(entry);
  }

  #takeEntry(entry: Entry): void {
    this.#lastSeq = Math.max(this.#lastSeq, entry.seq);
    this.seen.add(entry.kind);
    this.failed ||= isFailure(entry);
    this.misused ||= entry.kind === 'command' && entry.lines.some(isWrongUsage);
    if (entry.kind === 'turn' && !this.#warnedRoles.has(entry.role.id)) {
      this.#warnedRoles.add(entry.role.id);
      for (const text of overriddenFlags(this.#options, this.chat, entry.role)) this.#printer.note('warning', text);
    }
    this.#printer.show({ type: 'entry', entry });
    if (entry.kind !== 'permission' && entry.kind !== 'question') return;
    if (entry.status !== 'pending') return this.#cards.get(entry.seq)?.abort();
    const card = new AbortController();
    this.#cards.set(entry.seq, card);
    // One at a time, and beside the stream, which is what tells that a card was withdrawn.
    this.#answering = this.#answering.then(() => this.#answer(entry, card.signal));
  }

  async #answer(entry: EntryOf<'permission' | 'question'>, withdrawn: AbortSignal): Promise<void> {
    if (withdrawn.aborted) return;
    const card = { chatId: this.chat.id, seq: entry.seq };
    const asks = canAsk();
    if (asks) this.#printer.flush();
    try {
      if (entry.kind === 'question') {
        const answers = asks ? await askQuestions(entry.questions, withdrawn) : null;
        await this.#api.composer.answerQuestion({ ...card, answers });
      } else if (asks) {
        await this.#api.composer.answerPermission({ ...card, answer: await askPermission(entry, withdrawn) });
      } else {
        this.blocked = true;
        const feedback = 'Nobody is there to answer, so do not try another way: say what you needed.';
        await this.#api.composer.answerPermission({ ...card, answer: 'deny', feedback });
      }
    } catch (error) {
      if (noticeOfCall(error).code === 'cardGone') return;
      warn(noticeOfCall(error));
      this.failed = true;
      await this.#api.composer.stop({ chatId: card.chatId });
    }
  }
}
