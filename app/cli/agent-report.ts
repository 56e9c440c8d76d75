import { agentName, type AgentStatus, type Billing } from '#shared/agents.ts';
import { agentMessages, agentStateMessages } from '#shared/messages/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { language } from './language.ts';
import { lines, t, worded } from './output.ts';

const MODELS_SHOWN = 12;
const words = agentMessages[language];

/** An agent's state on one line, and below it where it is, who pays, its models and what to do. */
export function agentReport({ id, state, version, location, billing, models, notices }: AgentStatus): string {
  const names = models
    .slice(0, MODELS_SHOWN)
    .map((model) => (model.unavailable ? `${model.id} ${commonMessages[language].notInPlan}` : model.id));
  if (models.length > MODELS_SHOWN) names.push(`… (${models.length})`);
  const details = [
    location,
    billing && !(billing.kind === 'third-party' && billing.name === id) && billingText(billing),
    names.length > 0 && `${t.models}: ${names.join(', ')}`,
    ...notices.map(worded),
  ];
  const heading = `${[agentName(id), version].filter(Boolean).join(' ')}: ${agentStateMessages[language][state]}`;
  return lines(heading, ...details);
}

function billingText(billing: Billing): string {
  if (billing.kind === 'third-party') return words.thirdParty(billing.name);
  return `${words.signedIn}. ${billing.kind === 'subscription' ? words.subscription(billing.plan) : words.apiKey(billing.source)}`;
}
