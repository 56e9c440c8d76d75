import { useState, type ReactNode } from 'react';
import { flowMessages } from '#shared/messages/flow.ts';
import { api } from '../connection/api.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';

export function GoalField(): ReactNode {
  const t = useMessages(flowMessages);
  const chatId = useChat((chat) => chat.id);
  const goal = useChat((chat) => chat.flow.goal ?? '');
  // Kept until the core has it, so that neither a role stating its own goal nor a failed call loses it.
  const [typed, setTyped] = useState<string>();
  const save = (): void => {
    if (typed !== undefined) attempt(api.flow.setGoal({ chatId, goal: typed }).then(() => setTyped(undefined)));
  };
  return (
    <textarea
      aria-label={t.goal}
      placeholder={t.goalPlaceholder}
      maxLength={2000}
      value={typed ?? goal}
      className="-mx-2 mt-0.5 block field-sizing-content max-h-32 w-[calc(100%+1rem)] resize-none rounded-md px-2 py-1 text-base -outline-offset-1 placeholder:text-sm hover:bg-hover focus:bg-transparent"
      onChange={(event) => setTyped(event.target.value)}
      onBlur={save}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Escape') setTyped(undefined);
        if (event.key !== 'Enter' || event.shiftKey) return;
        event.preventDefault();
        save();
      }}
    />
  );
}
