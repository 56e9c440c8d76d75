import { MessageSquareOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { AsidePane } from '../aside/aside-pane.tsx';
import { ChatPane } from '../chat/chat-pane.tsx';
import { newChat } from '../sidebar/chat-actions.ts';
import { Sidebar } from '../sidebar/sidebar.tsx';
import { useApp } from '../state/app-store.ts';
import { useMessages, useNoticeText } from '../state/language.ts';
import { useNavigation } from '../state/navigation-store.ts';
import { TopBar } from '../top-bar/top-bar.tsx';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { useOpenChat } from './open-chat.ts';
import { ProjectBanners } from './project-banners.tsx';
import { SidePanel } from './side-panel.tsx';

export function Workspace(): ReactNode {
  const { open, problem } = useOpenChat();
  const sidebarOpen = useNavigation((navigation) => navigation.sidebarOpen);
  return (
    <div className="flex min-h-0 flex-1">
      {(sidebarOpen || problem) && <Sidebar />}
      <main className="flex min-w-0 flex-1 flex-col">
        {open && (
          <>
            <TopBar />
            <ChatArea key={open.chatId} />
          </>
        )}
        {problem && <ChatProblem problem={problem} />}
      </main>
    </div>
  );
}

function ChatArea(): ReactNode {
  const asideOpen = useNavigation((navigation) => navigation.asideOpen);
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <ProjectBanners />
        <ErrorBoundary>
          <ChatPane />
        </ErrorBoundary>
      </div>
      {asideOpen ? (
        <div className="flex w-[clamp(22rem,30vw,32rem)] shrink-0 flex-col border-l">
          <ErrorBoundary>
            <AsidePane />
          </ErrorBoundary>
        </div>
      ) : (
        <SidePanel />
      )}
    </div>
  );
}

function ChatProblem({ problem }: { problem: Notice }): ReactNode {
  const t = useMessages(shellMessages);
  const textOf = useNoticeText();
  const project = useApp((app) => app.projects[0]);
  return (
    <EmptyState icon={<MessageSquareOff />} title={t.cannotOpenChat} hint={textOf(problem)}>
      {project && <Button onClick={() => newChat(project.id)}>{t.newChatIn(project.name)}</Button>}
    </EmptyState>
  );
}
