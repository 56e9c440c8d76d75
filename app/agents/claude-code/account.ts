import type { AccountInfo } from '@anthropic-ai/claude-agent-sdk/core';
import type { Billing } from '#shared/agents.ts';

const PROVIDERS: Record<string, string> = {
  bedrock: 'Amazon Bedrock',
  mantle: 'Amazon Bedrock',
  anthropicAws: 'AWS',
  vertex: 'Google Vertex AI',
  anthropicGoogleCloud: 'Google Cloud',
  foundry: 'Microsoft Foundry',
  gateway: 'Gateway',
};

/** The families that each known plan lacks. Claude Code's own list ignores the plan, and Fable then bills credits. */
const OUTSIDE_PLAN: Record<string, string[]> = { Pro: ['fable'], Max: [] };

/** Who pays, or undefined when signed out. `baseUrl` is the `ANTHROPIC_BASE_URL` in force. */
export function billingOf(account: AccountInfo, baseUrl: string | undefined): Billing | undefined {
  const { apiProvider = 'firstParty', tokenSource = 'none', apiKeySource = 'none', subscriptionType } = account;
  if (apiProvider !== 'firstParty') return { kind: 'third-party', name: PROVIDERS[apiProvider] ?? apiProvider };
  if (tokenSource === 'ANTHROPIC_AUTH_TOKEN') {
    // A bearer token for another address is how a gateway is set up. An address alone is only a proxy to Anthropic.
    const host = URL.parse(baseUrl ?? '')?.host;
    if (host && host !== 'api.anthropic.com') return { kind: 'third-party', name: host };
    return { kind: 'api-key', source: tokenSource };
  }
  if (subscriptionType) return { kind: 'subscription', plan: /^Claude (\p{Lu}.*)/u.exec(subscriptionType)?.[1] };
  if (apiKeySource !== 'none') {
    return {
      kind: 'api-key',
      source: apiKeySource,
      ...(tokenSource === 'claude.ai' && { replacesSubscription: true }),
    };
  }
  return tokenSource === 'none' ? undefined : { kind: 'subscription' };
}

/** The aliases that the account cannot use, or undefined when there is no telling. */
export function outsidePlan(billing: Billing | undefined): string[] | undefined {
  if (billing?.kind === 'subscription') return OUTSIDE_PLAN[billing.plan ?? ''];
  return billing && [];
}
