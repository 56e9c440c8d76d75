import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { profileMessages } from '#shared/messages/profiles.ts';
import { api } from '../connection/api.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useRoleName } from '../state/project-store.ts';
import { attempt, showToast } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useProfileLabel } from './profile-name.ts';

interface ApplyProfile {
  /** `null` takes the profile off the chat. */
  apply: (name: string | null) => Promise<void>;
  /** To be rendered: it asks what to do with the rows that would override the profile. */
  question: ReactNode;
}

export function useApplyProfile(): ApplyProfile {
  const t = useMessages(profileMessages);
  const { cancel } = useMessages(commonMessages);
  const chatId = useChat((chat) => chat.id);
  const running = useChat((chat) => chat.running !== undefined);
  const nameOf = useRoleName();
  const labelOf = useProfileLabel();
  const [overridden, setOverridden] = useState<{ name: string; by: string[] }>();
  const close = (): void => setOverridden(undefined);

  const apply = async (name: string | null, rows?: 'clear' | 'keep'): Promise<void> => {
    close();
    const { overriddenBy } = await api.profiles.apply({ chatId, name, rows });
    if (name && !rows && overriddenBy.length > 0) setOverridden({ name, by: overriddenBy });
    else if (running) showToast(t.appliesNextTurn);
  };

  if (!overridden) return { apply, question: undefined };
  const footer = (
    <>
      <Button variant="ghost" className="mr-auto" onClick={close}>
        {cancel}
      </Button>
      <Button onClick={() => attempt(apply(overridden.name, 'keep'))}>{t.keepRows}</Button>
      <Button variant="primary" onClick={() => attempt(apply(overridden.name, 'clear'))}>
        {t.clearRows}
      </Button>
    </>
  );
  const question = (
    <Dialog title={t.overriddenTitle} footer={footer} onClose={close}>
      <p className="text-soft">{t.overridden(labelOf(overridden.name))}</p>
      <ul className="my-2 list-disc pl-5 font-medium">
        {overridden.by.map((id) => (
          <li key={id}>{nameOf(id)}</li>
        ))}
      </ul>
      <p className="text-muted">{t.rowsAreShared}</p>
    </Dialog>
  );
  return { apply, question };
}
