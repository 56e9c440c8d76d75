import type { ReactNode } from 'react';
import { agentName } from '#shared/agents.ts';
import { chatMessages } from '#shared/messages/chat.ts';
import { RoleMark } from '../role-table/role-mark.tsx';
import { focusComposer, useChat, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject, useRoleName } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { ChatFooter } from './chat-footer.tsx';

export function EmptyChat(): ReactNode {
  const t = useMessages(chatMessages);
  const store = useChatStore();
  const name = useProject((project) => project.name);
  const roles = useProject((project) => project.roles);
  const routes = useChat((chat) => chat.routes);
  const first = useRoleName()(useChat((chat) => chat.active.role));
  return (
    <div className="@container flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="m-auto flex w-full max-w-160 flex-col items-center px-6 pt-10 text-center">
        <h2 className="text-[20px]/7 font-semibold text-balance wrap-anywhere">{t.emptyTitle(name)}</h2>
        <p className="mt-1.5 max-w-110 text-base text-balance text-muted">{t.emptyHint(first)}</p>
        <ol aria-label={t.relay} className="mt-8 flex flex-col @lg:w-full @lg:flex-row @lg:justify-center">
          {roles.map((role, index) => {
            const route = routes.find((each) => each.role === role.id);
            return (
              <li
                key={role.id}
                className="relative flex min-w-0 gap-3 pb-3 text-left before:absolute before:top-7 before:bottom-1 before:left-3 before:border-l before:border-line-strong last:before:hidden @lg:max-w-44 @lg:flex-1 @lg:flex-col @lg:items-center @lg:gap-2 @lg:pb-0 @lg:text-center @lg:before:top-3 @lg:before:bottom-auto @lg:before:left-[calc(50%+20px)] @lg:before:w-[calc(100%-40px)] @lg:before:border-t @lg:before:border-l-0"
              >
                <RoleMark index={index} />
                <div className="wrap-anywhere">
                  <p className="font-medium">{role.name}</p>
                  {route && (
                    <p className="text-xs text-muted">
                      {agentName(route.agent)} <span className="block min-h-lh">{route.modelName}</span>
                    </p>
                  )}
                </div>
              </li>
            );
          })}
        </ol>
        <div className="mt-6 flex flex-wrap justify-center gap-2 @lg:mt-9">
          {t.starters.map(({ label, text }) => (
            <Button
              key={label}
              small
              className="rounded-full! px-3! font-normal!"
              onClick={() => focusComposer(store, text)}
            >
              {label}
            </Button>
          ))}
        </div>
      </div>
      <ChatFooter />
    </div>
  );
}
