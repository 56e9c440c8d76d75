import type { ModelUsage, SDKRateLimitInfo, SDKResultMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { TokenUsage, UsageWindow } from '#shared/agents.ts';
import type { Control } from './process.ts';

const WEEK = 7 * 24 * 60;
const WINDOW_MINUTES = { five_hour: 300, seven_day: WEEK, seven_day_opus: WEEK, seven_day_sonnet: WEEK };
type WindowId = keyof typeof WINDOW_MINUTES;

/** The plan's limits, with no model request. The call is experimental, so its failure only means "not known". */
export async function readUsageWindows(control: Control): Promise<UsageWindow[] | undefined> {
  const usage = await control
    .usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET({ skipBehaviors: true })
    .catch(() => undefined);
  const limits = usage?.rate_limits;
  if (!limits) return undefined;
  return Object.entries(WINDOW_MINUTES).flatMap(([id, minutes]) => {
    const { utilization, resets_at } = limits[id as WindowId] ?? {};
    if (typeof utilization !== 'number') return [];
    return { id, minutes, used: utilization / 100, resetsAt: resets_at ? Date.parse(resets_at) : undefined };
  });
}

export function usageWindowOf(info: SDKRateLimitInfo): UsageWindow | undefined {
  const { rateLimitType: id, status, utilization, resetsAt } = info;
  if (!id) return undefined;
  return {
    id,
    minutes: WINDOW_MINUTES[id as WindowId],
    used: status === 'rejected' ? 1 : utilization,
    resetsAt: resetsAt && resetsAt * 1000,
  };
}

/** What one turn spent, subagents included. `total_cost_usd` and `modelUsage` are running totals, even across resumes. */
export function spentIn(
  result: SDKResultMessage & { model_usage_since_last_result?: Record<string, ModelUsage> },
): TokenUsage {
  if (!result.model_usage_since_last_result) {
    const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = result.usage;
    return {
      input: input_tokens,
      output: output_tokens,
      cacheRead: cache_read_input_tokens,
      cacheWrite: cache_creation_input_tokens,
    };
  }
  const models = Object.values(result.model_usage_since_last_result);
  const sum = (pick: (usage: ModelUsage) => number): number => models.reduce((total, usage) => total + pick(usage), 0);
  return {
    input: sum((usage) => usage.inputTokens),
    output: sum((usage) => usage.outputTokens),
    cacheRead: sum((usage) => usage.cacheReadInputTokens),
    cacheWrite: sum((usage) => usage.cacheCreationInputTokens),
    // For a model that it has no price for, Claude Code's figure is a guess.
    ...(models.every(({ costBasis }) => costBasis !== 'unknown') && { cost: sum((usage) => usage.costUSD) }),
  };
}
