import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { routingMessages } from '#shared/messages/routing.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject, useRoleName } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';

export function SameModelReviews(): ReactNode {
  const t = useMessages(routingMessages);
  const projectId = useProject((project) => project.id);
  const routes = useChat((chat) => chat.routes);
  const reviews = useChat((chat) => chat.sameModelReviews);
  const { run, busy, problem } = useCall();
  const nameOf = useRoleName();

  return (
    <>
      {reviews.map(({ role, checks, alternative }) => {
        const onOtherAgent = alternative?.agent !== routes.find((route) => route.role === role)?.agent;
        const take = async (agent: string, model: string): Promise<void> => {
          await api.routing.setChoice({ projectId, role, agent, model });
          if (onOtherAgent) await api.routing.setAgent({ projectId, role, agent });
        };
        return (
          <Callout key={`${role} ${checks}`}>
            <div className="flex items-center gap-3">
              <p className="flex-1">{t.sameModel(nameOf(role), nameOf(checks))}</p>
              {alternative && (
                <Button small disabled={busy} onClick={() => run(() => take(alternative.agent, alternative.id))}>
                  {onOtherAgent ? t.useOn(alternative.name, agentName(alternative.agent)) : t.use(alternative.name)}
                </Button>
              )}
            </div>
          </Callout>
        );
      })}
      {problem && <Callout tone="problem" notice={problem} />}
    </>
  );
}
