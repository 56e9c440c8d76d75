import { Shield, ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { composerMessages } from '#shared/messages/composer.ts';
import { PERMISSION_MODES } from '#shared/turns.ts';
import { api } from '../connection/api.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject, useRoleColor } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Select } from '../ui/select.tsx';

const MODE_ICONS = { ask: <Shield />, edits: <ShieldCheck />, all: <ShieldAlert className="text-warning" /> };

/** Who the next message goes to, and what may be done without asking. */
export function ChatControls(): ReactNode {
  const t = useMessages(composerMessages);
  const chatId = useChat((chat) => chat.id);
  const mode = useChat((chat) => chat.mode);
  const step = useChat((chat) => chat.flow.step);
  const roles = useProject((project) => project.roles);
  const flowRole = useProject((project) => project.team.steps[step]?.role) ?? '';
  const role = useChat((chat) => chat.talkTo) ?? flowRole;
  const color = useRoleColor()(role);
  return (
    <>
      <Select
        quiet
        label={t.talkTo}
        icon={<span style={{ background: color }} className="size-2 shrink-0 rounded-full" />}
        value={role}
        options={roles.map(({ id, name }) => ({
          value: id,
          label: name,
          hint: id === flowRole ? t.hasTheStep : undefined,
        }))}
        onChange={(id) => attempt(api.chats.update({ chatId, talkTo: id === flowRole ? null : id }))}
      />
      <Select
        quiet
        label={t.permissions}
        icon={MODE_ICONS[mode]}
        value={mode}
        options={PERMISSION_MODES.map((value) => ({ value, ...t.modes[value] }))}
        onChange={(next) => attempt(api.chats.update({ chatId, mode: next }))}
      />
    </>
  );
}
