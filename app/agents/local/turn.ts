import { randomUUID } from 'node:crypto';
import type { ContextWindow } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { budgetOf, densityOf, type Budget } from './budget.ts';
import { splitForCompaction, summarise } from './compaction.ts';
import { complete, type Completion, type CompletionRequest } from './completion.ts';
import type { Connection } from './connection.ts';
import { fail, overflowed, refusesTools } from './failure.ts';
import type { AssistantEntry, History } from './history.ts';
import { toMessages, type Message, type Reader } from './messages.ts';
import { withRetries } from './retry.ts';
import { sameModel } from './servers/server.ts';
import type { Tool, ToolContext } from './tools/tool.ts';
import { callTool, TOOLS } from './tools/toolbox.ts';

/** A small model can repeat one call for ever, and a hosted one bills for it. */
const MOST_REPEATS = 8;

export interface TurnSetup {
  connection: Connection;
  /** Ends with the user's message. The turn changes it in place. */
  history: History;
  save: () => Promise<void>;
  reader: Reader;
  window: ContextWindow;
  system: (hasTools: boolean) => string;
  fields: Record<string, unknown>;
  context: Omit<ToolContext, 'resultCharacters'>;
  /** The server refused the request for its tools. */
  onNoTools: () => void;
}

/** The tool loop: asks the model and runs its calls until it answers without any. Throws a `FailureError`. */
export class Turn {
  private readonly setup: TurnSetup;
  private answering: string | undefined;

  constructor(setup: TurnSetup) {
    this.setup = setup;
  }

  async run(): Promise<void> {
    const { history, save, context, reader } = this.setup;
    const { model } = reader;
    let [previous, repeats] = ['', 0];
    for (;;) {
      const { entry, hitOutputLimit, leftHalfACall } = await this.step();
      // Cut before its arguments began, a call looks like one that has none.
      const halfCall =
        leftHalfACall || (hitOutputLimit && entry.calls.some(({ input }) => Object.keys(input).length === 0));
      if (halfCall) throw fail('other', { code: 'modelHalfToolCall', model });
      if (hitOutputLimit) this.notify({ code: 'modelOutputLimit', model });
      if (entry.calls.length === 0 && !entry.text.trim()) {
        // After a tool, a model may rightly have nothing to add.
        if (previous) return;
        throw fail('other', { code: 'modelSaidNothing', model });
      }
      history.entries.push(entry);
      if (entry.calls.length === 0) return;

      const resultCharacters = Math.max(
        500,
        Math.floor(this.budget().resultCharacters / Math.ceil(entry.calls.length / 2)),
      );
      for (const call of entry.calls) {
        await save();
        const { output, endsTurn } = await callTool(call, { ...context, resultCharacters });
        call.result = output;
        if (endsTurn) return;
      }
      await save();
      const current = JSON.stringify(entry.calls.map(({ name, input, result }) => [name, input, result]));
      [previous, repeats] = [current, current === previous ? repeats + 1 : 1];
      if (repeats >= MOST_REPEATS) throw fail('other', { code: 'modelRepeatsItself', model });
    }
  }

  private get tools(): Tool[] {
    return this.setup.reader.hasTools ? TOOLS : [];
  }

  private budget(history = this.setup.history): Budget {
    const { window, system, reader } = this.setup;
    return budgetOf(window, system(reader.hasTools), this.tools, history);
  }

  private tooLarge(): Error {
    const { reader, window } = this.setup;
    return fail('context-overflow', { code: 'messageExceedsWindow', model: reader.model, tokens: window.tokens });
  }

  private notify(notice: Notice): void {
    this.setup.context.host.emit({ type: 'notice', notice });
  }

  /** One reply, after making room for it. */
  private async step(): Promise<Completion> {
    const { reader, history, onNoTools } = this.setup;
    // A message that would not fit even alone must not cost the conversation its detail.
    const request = history.entries.filter((entry) => entry.role === 'user').slice(-1);
    if (this.budget().crowded && !this.budget({ entries: request, measured: densityOf(history) }).overflows) {
      await this.compact();
    }
    if (this.budget().overflows) throw this.tooLarge();
    try {
      return await this.reply();
    } catch (error) {
      if (reader.hasTools && refusesTools(error)) {
        reader.hasTools = false;
        onNoTools();
        return this.step();
      }
      if (overflowed(error) && (await this.compact())) return this.reply();
      throw error;
    }
  }

  private async reply(): Promise<Completion> {
    const { history, reader, system, context } = this.setup;
    const { host, turn } = context;
    const { bytes, tokens, window } = this.budget();
    const messages = await toMessages(system(reader.hasTools), history, reader);
    let blocks: { type: string; id: string; text: string }[] = [];
    const onDelta: CompletionRequest['onDelta'] = (type, delta) => {
      let block = blocks.at(-1);
      if (block?.type !== type) blocks.push((block = { type, id: randomUUID(), text: '' }));
      block.text += delta;
      host.emit({ type, id: block.id, delta });
    };
    const retract = (): void => {
      for (const { id } of blocks) host.emit({ type: 'retract', id });
      blocks = [];
    };
    try {
      const onModel = (id: string): void => this.noteModel(id);
      const completion = await this.request({ messages, tools: this.tools, onDelta, onModel }, retract);
      const { usage } = completion;
      const input = usage && usage.input + usage.cacheRead + usage.cacheWrite;
      if (input) history.measured = { bytes, tokens: input };
      // A count of exactly the window is Ollama's only sign that it cut the prompt. Such a reply is not acted on.
      if (input === window.announced && input !== undefined) {
        retract();
        history.measured = { bytes: 1, tokens: 1 };
        throw this.tooLarge();
      }
      host.emit({ type: 'context', used: (input ?? tokens) + (usage?.output ?? 0), window });
      return completion;
    } catch (error) {
      // The user has read what came before Stop, and may refer to it.
      const text = blocks.map((block) => (block.type === 'text' ? block.text : '')).join('');
      const said: AssistantEntry = { role: 'assistant', model: reader.model, text, thinking: {}, calls: [] };
      if (turn.signal.aborted && text) history.entries.push(said);
      throw error;
    }
  }

  private async request(
    parts: Omit<CompletionRequest, 'model' | 'fields'>,
    beforeAttempt?: () => void,
  ): Promise<Completion> {
    const { connection, reader, fields, context } = this.setup;
    const attempt = (): Promise<Completion> => {
      beforeAttempt?.();
      return complete(connection, { ...parts, model: reader.model, fields });
    };
    const completion = await withRetries(attempt, context.host, context.turn.signal);
    if (completion.usage) context.host.emit({ type: 'usage', usage: completion.usage });
    return completion;
  }

  private noteModel(id: string): void {
    if (id === this.answering) return;
    this.answering = id;
    const { model } = this.setup.reader;
    this.setup.context.host.emit({ type: 'model', id });
    // Hosts answer with a dated snapshot of an alias, and OpenRouter drops a variant such as `:free`.
    const same = [id, id.replace(/-(\d{4}-\d\d-\d\d|\d{8})$/, '')].some(
      (name) => sameModel(name, model) || sameModel(name, model.replace(/(?<=\/.*):[a-z]+$/, '')),
    );
    if (!same) this.notify({ code: 'modelDiffers', requested: model, answered: id });
  }

  /** False when there is nothing to summarise. A failure leaves the history as it was. */
  private async compact(): Promise<boolean> {
    const { history, save, context, reader } = this.setup;
    const { conversationBytes } = this.budget();
    const { old, kept } = splitForCompaction(history, conversationBytes);
    if (old.length === 0) return false;
    context.host.emit({ type: 'activity', activity: { kind: 'compacting' } });
    const ask = async (messages: Message[]): Promise<string> => {
      const { text } = (await this.request({ messages, tools: [] })).entry;
      if (!text.trim()) throw fail('other', { code: 'modelSaidNothing', model: reader.model });
      return text.trim();
    };
    history.summary = await summarise(history.summary, old, conversationBytes, ask);
    history.entries = kept;
    history.measured = densityOf(history);
    await save();
    context.host.emit({ type: 'activity', activity: undefined });
    this.notify({ code: 'compacted' });
    return true;
  }
}
