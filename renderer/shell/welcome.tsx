import { FolderOpen, Plus, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { actionMessages } from '#shared/messages/actions.ts';
import { shellMessages } from '#shared/messages/shell.ts';
import { AgentList } from '../agents/agent-list.tsx';
import { LanguageSelect } from '../settings/language-select.tsx';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { openDialog } from '../state/navigation-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import logo from '../icon.svg?no-inline';

export function Welcome(): ReactNode {
  const t = useMessages(shellMessages);
  const actions = useMessages(actionMessages);
  const noneReady = useApp((app) => app.agents.every(({ state }) => state !== 'ready' && state !== 'checking'));
  return (
    <main className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="flex justify-end gap-1 p-3">
        <LanguageSelect quiet />
        <IconButton label={actions.settings} onClick={() => openDialog('settings')}>
          <Settings />
        </IconButton>
      </div>
      <div className="mx-auto w-full max-w-136 px-6 pt-[max(0px,22vh-7rem)] pb-10">
        <img src={logo} alt="" className="-ml-0.75 size-12" />
        <h1 className="mt-4 text-[28px] leading-9 font-semibold tracking-tight">Relevo</h1>
        <p className="mt-1 text-lg text-pretty text-soft">{t.tagline}</p>
        <div className="mt-6 flex flex-wrap gap-2">
          <Button variant="primary" onClick={() => openDialog('wizard', 'create')}>
            <Plus />
            {actions.createProject}
          </Button>
          <Button onClick={() => openDialog('wizard', 'adopt')}>
            <FolderOpen />
            {actions.adoptFolder}
          </Button>
        </div>
        <h2 className="mt-10 font-medium">{t.agentsHere}</h2>
        <p className="mb-3 text-muted">{noneReady ? t.noAgentReady : t.agentsHint}</p>
        <AgentList onAddProvider={() => openDialog('settings', 'providers')} />
      </div>
    </main>
  );
}
