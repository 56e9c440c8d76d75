import type { ModelInfo, UsageWindow } from '#shared/agents.ts';
import type { Connection } from './connection.ts';
import type { Model, RateLimits } from './protocol.ts';

/** Codex sends `ultra` as `xhigh` or `max`, and `persistent` as `disabled`. */
const REWRITTEN_EFFORTS = new Set(['ultra', 'persistent']);

export async function listModels(connection: Connection, cursor: string | null = null): Promise<ModelInfo[]> {
  const { data, nextCursor } = await connection.call('model/list', { cursor });
  return [...data.map(describe), ...(nextCursor ? await listModels(connection, nextCursor) : [])];
}

function describe(model: Model): ModelInfo {
  const efforts = model.supportedReasoningEfforts
    .map((level) => level.reasoningEffort)
    .filter((effort) => !REWRITTEN_EFFORTS.has(effort));
  return {
    id: model.model,
    name: model.displayName,
    efforts,
    defaultEffort: efforts.includes(model.defaultReasoningEffort) ? model.defaultReasoningEffort : efforts.at(-1),
    isDefault: model.isDefault,
    capabilities: {
      tools: { source: 'detected', value: true },
      vision: { source: 'detected', value: model.inputModalities.includes('image') },
      thinking: { source: 'detected', value: efforts.length > 0 },
      efforts: { source: 'detected', value: efforts },
      // Codex tells the window only once a request has been made.
      window: { source: 'unknown' },
      maximumWindow: { source: 'unknown' },
    },
  };
}

/** A model that the user's settings name and that Codex's catalog does not describe. */
export function undescribedModel(id: string): ModelInfo {
  const unknown = { source: 'unknown' } as const;
  return {
    id,
    name: id,
    efforts: [],
    capabilities: {
      tools: unknown,
      vision: unknown,
      thinking: unknown,
      efforts: unknown,
      window: unknown,
      maximumWindow: unknown,
    },
  };
}

export function usageWindowsOf(limits: RateLimits): UsageWindow[] {
  return (['primary', 'secondary'] as const).flatMap((id) => {
    const window = limits[id];
    if (!window) return [];
    const resetsAt = window.resetsAt ? window.resetsAt * 1000 : undefined;
    return { id, minutes: window.windowDurationMins ?? undefined, used: window.usedPercent / 100, resetsAt };
  });
}
