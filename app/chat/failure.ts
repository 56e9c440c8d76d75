import { agentName, type AgentId, type ModelInfo } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { alternativeTo } from '#shared/routing/models.ts';
import type { EntryBody, RoleLabel } from '#shared/transcript.ts';
import type { Failure } from '#shared/turns.ts';
import type { Services } from '../services.ts';
import { clip } from './clip.ts';

const DETAIL_CHARACTERS = 4000;

/** Takes note of what a failure says about the agent, and words it for the user. */
export function digestFailure(
  { agents }: Services,
  failure: Failure,
  { role, agent, model }: { role: RoleLabel; agent: AgentId; model: ModelInfo },
): EntryBody & { kind: 'failure' } {
  const entry = {
    kind: 'failure',
    role,
    agent,
    failure: { ...failure, detail: clip(failure.detail, DETAIL_CHARACTERS) },
  } as const;
  if (failure.kind === 'model-refused') {
    agents.markRefused(agent, model.id);
    const alternative = alternativeTo(agents.status(agent).models, model.id);
    const headline: Notice = { code: 'modelRefused', role: role.name, model: model.name };
    return { ...entry, headline, alternative: alternative && { id: alternative.id, name: alternative.name } };
  }
  const headline = failure.notice ?? { code: 'turnFailed', kind: failure.kind, agent: agentName(agent) };
  if (failure.kind !== 'usage-limit') {
    if (failure.kind === 'signed-out' || failure.kind === 'crashed') agents.doubt(agent);
    return { ...entry, headline };
  }
  return {
    ...entry,
    headline,
    otherAgent: agents.list().find(({ id, state }) => id !== agent && state === 'ready')?.id,
  };
}
