import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { profileMessages } from '#shared/messages/profiles.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { useApplyProfile } from './use-apply-profile.tsx';

/** The three places that can name a profile, in the order in which they win. */
export function ProfileUses({ name }: { name: string }): ReactNode {
  const t = useMessages(profileMessages);
  const projectId = useProject((project) => project.id);
  const bound = useChat(({ profile }) => profile?.source === 'chat' && profile.name === name);
  const pinned = useProject((project) => project.pinnedProfile === name);
  const active = useApp((app) => app.activeProfile === name);
  const { apply, question } = useApplyProfile();
  const { run, problem } = useCall();
  const pin = (pinning: string | null): void => run(() => api.profiles.pin({ projectId, name: pinning }));
  return (
    <section aria-label={t.whereUsed} className="flex flex-col gap-2">
      <h4 className="font-medium">{t.whereUsed}</h4>
      <div className="grid grid-cols-3 gap-2">
        <Place
          title={t.chatTitle}
          hint={t.chatHint}
          used={bound}
          undo={{ label: t.takeOffShort, run: () => run(() => apply(null)) }}
        >
          <Button small variant={bound ? 'secondary' : 'primary'} onClick={() => run(() => apply(name))}>
            {bound ? t.applyAgain : t.apply}
          </Button>
        </Place>
        <Place title={t.pinTitle} hint={t.pinHint} used={pinned} undo={{ label: t.unpin, run: () => pin(null) }}>
          <Button small onClick={() => pin(name)}>
            {pinned ? t.pinAgain : t.pin}
          </Button>
        </Place>
        <Place title={t.globalTitle} hint={t.globalHint} used={active}>
          <Button small onClick={() => run(() => api.profiles.activate({ name: active ? null : name }))}>
            {active ? t.deactivate : t.activate}
          </Button>
        </Place>
      </div>
      {problem && <Callout tone="problem" notice={problem} />}
      {question}
    </section>
  );
}

interface PlaceProps {
  title: string;
  hint: string;
  used: boolean;
  /** Offered while the profile is used there. */
  undo?: { label: string; run: () => void };
  children: ReactNode;
}

function Place({ title, hint, used, undo, children }: PlaceProps): ReactNode {
  return (
    <div className={`flex flex-col rounded-lg border p-3 ${used ? 'border-accent bg-accent/5' : ''}`}>
      <p className="flex items-center justify-between font-medium">
        {title}
        {used && <Check className="text-accent" />}
      </p>
      <p className="flex-1 text-xs text-muted">{hint}</p>
      <div className="mt-2.5 flex items-center justify-between gap-1">
        {children}
        {used && undo && (
          <IconButton label={undo.label} className="-mr-1.5" onClick={undo.run}>
            <X />
          </IconButton>
        )}
      </div>
    </div>
  );
}
