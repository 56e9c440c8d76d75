import { Flag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { flowMessages } from '#shared/messages/flow.ts';
import { api } from '../connection/api.ts';
import { baseName } from '../documents/group-documents.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject, useRoleName } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { CheckField } from '../ui/field.tsx';
import { GoalField } from './goal-field.tsx';
import { hasBegun } from './has-begun.ts';
import { TrackStep } from './track-step.tsx';

export function FlowPanel(): ReactNode {
  const t = useMessages(flowMessages);
  const chatId = useChat((chat) => chat.id);
  const folder = useChat((chat) => chat.flow.folder);
  const unattended = useChat((chat) => chat.unattended);
  const steps = useProject((project) => project.team.steps);
  return (
    <div className="flex flex-1 flex-col gap-5 p-4">
      <div>
        <h2 className="section-title">{folder ? t.sprint(baseName(folder)) : t.newSprint}</h2>
        <GoalField />
      </div>
      <ol aria-label={t.steps}>
        {steps.map((step, index) => (
          <TrackStep key={index} step={step} index={index} next={steps[index + 1]} />
        ))}
      </ol>
      <div className="mt-auto flex flex-col gap-3 border-t pt-4">
        <CheckField
          label={t.unattended}
          hint={t.unattendedHint}
          checked={unattended}
          onChange={(on) => attempt(api.chats.update({ chatId, unattended: on }))}
        />
        <FinishButton />
      </div>
    </div>
  );
}

function FinishButton(): ReactNode {
  const t = useMessages(flowMessages);
  const chatId = useChat((chat) => chat.id);
  const running = useChat((chat) => chat.running !== undefined);
  const begun = useChat(hasBegun);
  const firstRole = useRoleName()(useProject((project) => project.team.steps[0]?.role ?? ''));
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button disabled={running || !begun} onClick={() => setAsking(true)}>
        <Flag />
        {t.finish}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t.finishTitle}
          consequence={t.finishConsequence(firstRole)}
          action={t.finishAction}
          onConfirm={() => attempt(api.flow.finish({ chatId }))}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
