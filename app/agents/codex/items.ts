import type { Action } from '#shared/turns.ts';
import type { AgentEvent } from '../agent.ts';
import { actionOf, resultOf } from './actions.ts';
import type { Item } from './protocol.ts';

/** Turns one turn's items into events. */
export class ItemTranslator {
  /** What each tool call of the turn does. A patch's approval names only its item. */
  readonly actions = new Map<string, Action>();
  /** The texts and thoughts that have streamed and not ended, with the last section of each. */
  readonly #streaming = new Map<string, number>();
  readonly #cwd: string;
  readonly #emit: (event: AgentEvent) => void;

  constructor(cwd: string, emit: (event: AgentEvent) => void) {
    this.#cwd = cwd;
    this.#emit = emit;
  }

  started(item: Item): void {
    // A message in mid-turn makes Codex drop the response in flight and ask again.
    if (item.type === 'userMessage') return this.abandon();
    if (item.type === 'contextCompaction') return this.#emit({ type: 'activity', activity: { kind: 'compacting' } });
    // A search starts before its query is known.
    if (item.type !== 'webSearch') this.#startTool(item);
  }

  delta(type: 'text' | 'thinking', id: string, delta: string, section = 0): void {
    const startsSection = section !== (this.#streaming.get(id) ?? section);
    this.#streaming.set(id, section);
    this.#emit({ type, id, delta: startsSection ? `\n\n${delta}` : delta });
  }

  completed(item: Item): void {
    const { id } = item;
    if (this.#streaming.delete(id)) return;
    if (item.type === 'agentMessage') {
      if (item.text && !item.questions?.length) this.#emit({ type: 'text', id, delta: item.text });
    } else if (item.type === 'reasoning') {
      if (item.summary.length > 0) this.#emit({ type: 'thinking', id, delta: item.summary.join('\n\n') });
    } else if (item.type === 'contextCompaction') {
      this.#emit({ type: 'activity', activity: undefined });
      this.#emit({ type: 'notice', notice: { code: 'compacted' } });
    } else {
      this.#startTool(item);
      if (this.actions.has(id)) this.#emit({ type: 'tool-end', id, ...resultOf(item) });
    }
  }

  /** Codex never ends the items of a response that it gives up on. */
  abandon(): void {
    for (const id of this.#streaming.keys()) this.#emit({ type: 'retract', id });
    this.#streaming.clear();
  }

  #startTool(item: Item): void {
    const action = this.actions.has(item.id) ? undefined : actionOf(item, this.#cwd);
    if (!action) return;
    this.actions.set(item.id, action);
    this.#emit({ type: 'tool-start', id: item.id, action });
  }
}
