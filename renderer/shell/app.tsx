import { useDeferredValue, type ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import { useConnection } from '../connection/connection-store.ts';
import { appStore, useApp } from '../state/app-store.ts';
import { ChatContext } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { ProjectContext } from '../state/project-store.ts';
import { Banner, ProblemsBanner } from './banner.tsx';
import { Dialogs } from './dialogs.tsx';
import { useOpenChat } from './open-chat.ts';
import { Toasts } from './toasts.tsx';
import { Welcome } from './welcome.tsx';
import { Workspace } from './workspace.tsx';

export function App(): ReactNode {
  // Deferred, so that the request for the open chat leaves before this first render, and the core works during it.
  const loaded = useDeferredValue(appStore(({ app }) => app !== undefined));
  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <ConnectionBanner />
      {loaded && <Screen />}
      <Toasts />
    </div>
  );
}

function Screen(): ReactNode {
  const hasProjects = useApp((app) => app.projects.length > 0);
  const problems = useApp((app) => app.problems);
  const open = useOpenChat((state) => state.open);
  return (
    <ProjectContext value={open?.project}>
      <ChatContext value={open?.chat}>
        <ProblemsBanner problems={problems} />
        {hasProjects ? <Workspace /> : <Welcome />}
        <Dialogs />
      </ChatContext>
    </ProjectContext>
  );
}

function ConnectionBanner(): ReactNode {
  const t = useMessages(shellMessages);
  const connection = useConnection();
  if (connection === 'connected') return null;
  if (connection === 'refused') return <ProblemsBanner problems={[{ code: 'connectionRefused' }]} />;
  return <Banner text={t.connectionLost} />;
}
