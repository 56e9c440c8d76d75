import type { ReactNode } from 'react';
import { agentName, type AgentState, type AgentStatus } from '#shared/agents.ts';
import { agentMessages, agentStateMessages } from '#shared/messages/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { useMessages } from '../state/language.ts';
import { Callout } from '../ui/callout.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { BillingLine } from './billing-line.tsx';
import { OwnProviderQuestion } from './own-provider-question.tsx';
import { isProgram, remedyFor } from './remedies.ts';

/** The card's state and its command already say these, or they do not matter until it has been run. */
const SAID_BY_REMEDY = new Set<Notice['code']>([
  'claudeMissing',
  'claudeSignedOut',
  'codexMissing',
  'codexSignedOut',
  'planUnknown',
]);

const DOTS: Partial<Record<AgentState, string>> = {
  ready: 'bg-success',
  checking: 'animate-pulse bg-muted',
  missing: 'bg-line-strong',
};

/** What was found of one agent or provider, and what to do if it cannot answer. */
export function AgentCard({ agent, actions }: { agent: AgentStatus; actions?: ReactNode }): ReactNode {
  const t = useMessages(agentMessages);
  const states = useMessages(agentStateMessages);
  const remedy = remedyFor(agent);
  const signedIn = agent.state === 'ready' && isProgram(agent) && agent.billing?.kind !== 'third-party';
  const notices = agent.notices.filter(({ code }) => !(remedy && SAID_BY_REMEDY.has(code)));
  return (
    <li aria-label={agentName(agent.id)} className="flex flex-col gap-2 px-4 py-3">
      <div>
        <div className="flex items-center gap-2">
          <span className="truncate font-medium">{agentName(agent.id)}</span>
          <span className="text-xs text-muted tabular-nums">{agent.version}</span>
          <span className="ml-auto flex shrink-0 items-center gap-1.5 text-soft">
            <span className={`size-1.5 rounded-full ${DOTS[agent.state] ?? 'bg-attention'}`} />
            {signedIn ? t.signedIn : states[agent.state]}
          </span>
          {actions}
        </div>
        <div className="text-soft">{agent.billing && <BillingLine agent={agent.id} billing={agent.billing} />}</div>
        {agent.location && (
          <p title={agent.location} className="mt-0.5 truncate font-mono text-xs text-muted">
            {agent.location}
          </p>
        )}
      </div>
      {remedy && (
        <div>
          <p className="mb-1 text-soft">{t[remedy.kind]}</p>
          <div className="flex items-center justify-between gap-2 rounded-md bg-hover py-0.5 pr-0.5 pl-2.5">
            <code className="text-xs select-all">{remedy.command}</code>
            <CopyButton label={t.copyCommand(remedy.command)} text={remedy.command} />
          </div>
        </div>
      )}
      {!isProgram(agent) && agent.state === 'unreachable' && agent.notices.length === 0 && (
        <p className="text-soft">{t.startServer}</p>
      )}
      {notices.map((notice) => (
        <Callout key={JSON.stringify(notice)} notice={notice} />
      ))}
      <OwnProviderQuestion agent={agent} />
    </li>
  );
}
