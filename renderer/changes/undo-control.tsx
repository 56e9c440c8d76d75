import { Redo2, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChangedTurn } from '#shared/changes.ts';
import { changeMessages } from '#shared/messages/changes.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { refresh, useIsRunning } from './changes-store.ts';
import { PathList } from './file-list.tsx';

/** It asks for no confirmation: it never overwrites anything, and the same button puts the turn back. */
export function UndoControl({ turn: { turnId, undone, files } }: { turn: ChangedTurn }): ReactNode {
  const t = useMessages(changeMessages);
  const chatId = useChat((chat) => chat.id);
  const running = useIsRunning();
  const [conflicts, setConflicts] = useState<string[]>([]);
  const { run, problem } = useCall();
  const toggle = (except: string[]): void =>
    run(async () => {
      const result = await api.review.setUndone({ chatId, turnId, undone: !undone, except });
      setConflicts(result.conflicts.length > 0 ? [...except, ...result.conflicts] : []);
      refresh();
    });
  const rest = files - conflicts.length;
  return (
    <>
      <Button
        small
        className="ml-auto"
        disabled={running}
        title={running ? t.busy : undefined}
        onClick={() => toggle([])}
      >
        {undone ? <Redo2 /> : <Undo2 />}
        {undone ? t.redo : t.undo}
      </Button>
      {problem && <Callout tone="problem" notice={problem} className="w-full" />}
      {conflicts.length > 0 && (
        <div role="alert" className="w-full">
          <Callout tone="warning">
            <p>{t.conflicts}</p>
            <PathList paths={conflicts} />
            <p>{t.conflictsHint}</p>
            {rest > 0 && (
              <Button small className="mt-2 mb-1" disabled={running} onClick={() => toggle(conflicts)}>
                {undone ? t.redoRest : t.undoRest(rest)}
              </Button>
            )}
          </Callout>
        </div>
      )}
    </>
  );
}
