import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { agentName, type AgentStatus } from '#shared/agents.ts';
import { agentMessages } from '#shared/messages/agents.ts';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';

/** Shows nothing for an agent that has no provider of the user's own. Once answered, it shows the answer. */
export function OwnProviderQuestion({ agent }: { agent: AgentStatus }): ReactNode {
  const t = useMessages(agentMessages);
  if (!agent.ownProvider) return null;
  const { name, choice } = agent.ownProvider;
  const answers = [
    ['own', t.useOwn(name)],
    ['default', t.useDefault],
  ] as const;
  return (
    <Callout tone={choice ? 'info' : 'warning'}>
      <p>{t.ownProviderQuestion(agentName(agent.id), name)}</p>
      <div className="mt-2 flex flex-wrap gap-2">
        {answers.map(([answer, label]) => (
          <Button
            key={answer}
            small
            aria-pressed={choice === answer}
            onClick={() => attempt(api.app.setPreferences({ codexProvider: answer }))}
          >
            {choice === answer && <Check className="text-accent" />}
            {label}
          </Button>
        ))}
      </div>
    </Callout>
  );
}
