import type { ModelInfo } from '#shared/agents.ts';
import type { AgentEvent } from '../agent.ts';
import type { Notifications } from './protocol.ts';

type Report = Notifications['thread/tokenUsage/updated']['tokenUsage'];

/** Codex repeats its last report on a resume and after a failed request. Only a change of the totals is new. */
export class TokenMeter {
  #spent = 0;

  read({ total, last, modelContextWindow }: Report, model: ModelInfo): AgentEvent[] {
    const events: AgentEvent[] = [];
    const spent = total.inputTokens + total.outputTokens;
    if (spent !== this.#spent && last.inputTokens + last.outputTokens > 0) {
      const { cachedInputTokens: cacheRead, cacheWriteInputTokens: cacheWrite, outputTokens: output } = last;
      const input = last.inputTokens - cacheRead - cacheWrite;
      events.push({ type: 'usage', usage: { input, output, cacheRead, cacheWrite } });
    }
    this.#spent = spent;
    if (modelContextWindow) {
      // For a model that is not in its catalog, Codex assumes a window.
      const source = model.capabilities.tools.source === 'unknown' ? 'fallback' : 'announced';
      events.push({ type: 'context', used: last.totalTokens, window: { tokens: modelContextWindow, source } });
    }
    return events;
  }
}
