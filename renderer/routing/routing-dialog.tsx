import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import { routingMessages } from '#shared/messages/routing.ts';
import { own, type Layer, type Route } from '#shared/routing/route.ts';
import { AgentIcon } from '../models/agent-icon.tsx';
import { useProfileInForce } from '../profiles/profile-name.ts';
import { RowNotices } from '../role-table/role-cells.tsx';
import { RoleMark } from '../role-table/role-mark.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog, openDialog } from '../state/navigation-store.ts';
import { useRoleName } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { SameModelReviews } from './same-model-reviews.tsx';

const GRID = 'grid grid-cols-[13fr_9fr_13fr_9fr_10fr] items-center gap-x-3 px-3.5 text-left *:min-w-0 *:p-0';

export function RoutingDialog(): ReactNode {
  const t = useMessages(routingMessages);
  const common = useMessages(commonMessages);
  const table = useMessages(roleTableMessages);
  const routes = useChat((chat) => chat.routes);
  const footer = (
    <>
      <Button onClick={() => openDialog('role-table')}>{t.openTable}</Button>
      <Button className="mr-auto" onClick={() => openDialog('profiles')}>
        {t.openProfiles}
      </Button>
      <Button variant="primary" onClick={closeDialog}>
        {table.done}
      </Button>
    </>
  );
  return (
    <Dialog title={t.title} description={t.description} size="large" footer={footer} onClose={closeDialog}>
      <div className="flex flex-col gap-3">
        <table aria-label={t.title} className="block overflow-hidden rounded-lg border">
          <thead className="block bg-hover/70 text-xs text-muted">
            <tr className={`${GRID} py-2`}>
              {[common.role, common.agent, common.model, common.effort, t.lastAnswered].map((heading) => (
                <th key={heading} scope="col" className="font-medium">
                  {heading}
                </th>
              ))}
              <th scope="col" className="sr-only">
                {table.notices}
              </th>
            </tr>
          </thead>
          <tbody className="block">
            {routes.map((route, index) => (
              <RouteRow key={route.role} route={route} index={index} />
            ))}
          </tbody>
        </table>
        <SameModelReviews />
        <p className="text-xs text-muted">{t.order}</p>
      </div>
    </Dialog>
  );
}

function RouteRow({ route, index }: { route: Route; index: number }): ReactNode {
  const t = useMessages(routingMessages);
  const { byProfile } = useMessages(roleTableMessages);
  const name = useRoleName()(route.role);
  const answeredBy = useChat((chat) => own(chat.answeredBy, route.role));
  const profile = useProfileInForce();
  const source = (layer: Layer): string =>
    layer === 'profile' && profile ? byProfile(profile.label) : t.layers[layer];
  const assignedBy = route.layers.agent === 'chat' ? t.chatAgent : source(route.layers.agent);
  return (
    <tr className={`${GRID} border-t py-3`}>
      <td className="flex items-center gap-2.5 font-medium wrap-anywhere">
        <RoleMark index={index} />
        {name}
      </td>
      <Sourced
        source={route.agent === route.assignedAgent ? assignedBy : t.standsInFor(agentName(route.assignedAgent))}
      >
        <AgentIcon agent={route.agent} />
        {agentName(route.agent)}
      </Sourced>
      <Sourced source={source(route.layers.model)}>
        <span>
          {route.modelName ?? '—'}{' '}
          {route.resolvedModel !== route.model && (
            <span className="font-mono text-xs text-muted">{route.resolvedModel}</span>
          )}
        </span>
      </Sourced>
      <Sourced source={source(route.layers.effort)}>{route.effort}</Sourced>
      <td className={`text-xs wrap-anywhere ${answeredBy ? 'font-mono' : 'text-muted'}`}>{answeredBy ?? t.notYet}</td>
      <td className="col-span-full ml-8.5">
        <RowNotices notices={route.notices} />
      </td>
    </tr>
  );
}

function Sourced({ source, children }: { source: string; children: ReactNode }): ReactNode {
  return (
    <td className="wrap-anywhere">
      <div className="flex items-center gap-1.5">{children}</div>
      <div className="text-xs text-muted">{source}</div>
    </td>
  );
}
