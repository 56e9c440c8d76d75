import { Check } from 'lucide-react';
import { useEffect, useId, useState, type ReactNode } from 'react';
import { wizardMessages } from '#shared/messages/wizard.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useSelection } from '../models/selection-picker.tsx';
import { useMessages } from '../state/language.ts';
import { closeDialog, useNavigation } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { TeamCards } from '../team-editor/team-cards.tsx';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { AgentStep } from './agent-step.tsx';
import { ModelsStep } from './models-step.tsx';
import { openProject } from './open-project.ts';
import { ProjectStep } from './project-step.tsx';
import { SummaryStep } from './summary-step.tsx';
import { usePlan } from './use-plan.ts';

const STEPS = ['project', 'team', 'agent', 'models', 'summary'] as const;

/** The field that had the focus has gone with its step. From either of these, Enter goes on to the next. */
function takeFocus(form: HTMLFormElement | null): void {
  if (!form) return;
  const submit = document.querySelector<HTMLElement>(`[form="${form.id}"]`);
  (form.querySelector<HTMLElement>('[type=radio]:checked') ?? submit)?.focus();
}

export function Wizard(): ReactNode {
  const t = useMessages(wizardMessages);
  const form = useId();
  const plan = usePlan(useNavigation((state) => state.dialogSubject) === 'adopt' ? 'adopt' : 'create');
  const [at, setAt] = useState(0);
  const [leaving, setLeaving] = useState(false);
  const { run, busy, problem } = useCall();
  const writer = useSelection(plan.documentation ?? { agent: plan.agent });
  const documentation = plan.documentation && writer;
  const step = STEPS[at] ?? 'summary';
  const blocked = busy || !plan.located || (step === 'agent' && plan.documentation !== undefined && !writer);

  useEffect(() => attempt(api.app.refreshAgents({ ifStale: true })), []);

  const finish = async (): Promise<void> => {
    const { name, description, team, agent, routing, trusted, gitInit } = plan;
    const project = { name, description, team: team?.id, agent, rows: routing.rows, trusted, gitInit };
    const { projectId } = await api.projects.add({ folder: plan.folder.trim(), ...project });
    // The project stands even if its documentation cannot be started.
    if (documentation) attempt(api.projects.generateDocumentation({ projectId, selection: documentation }));
    await openProject(projectId);
  };

  const footer = (
    <>
      {at > 0 && (
        <Button variant="ghost" className="mr-auto" onClick={() => setAt(at - 1)}>
          {t.back}
        </Button>
      )}
      {/* It is disabled for a moment at each keystroke, while the folder is inspected: too briefly to show. */}
      <Button
        variant="primary"
        type="submit"
        form={form}
        disabled={blocked}
        className="transition-opacity! disabled:delay-150"
      >
        {step === 'summary' ? t.finish[plan.mode] : t.next}
      </Button>
    </>
  );
  const close = plan.begun ? () => setLeaving(true) : closeDialog;
  return (
    <Dialog title={t.titles[plan.mode]} size="large" bare footer={footer} onClose={close}>
      <div className="flex h-142 max-h-[calc(100dvh-10rem)] min-w-0 flex-1 flex-col">
        <Progress at={at} onGoBack={setAt} />
        <form
          id={form}
          key={step}
          ref={step === 'project' ? undefined : takeFocus}
          aria-label={t.steps[step]}
          className="flex flex-1 flex-col gap-3.5 overflow-y-auto px-5 py-4 *:shrink-0"
          onSubmit={(event) => {
            // React also brings here the submit of a dialog that a step has opened.
            if (event.target !== event.currentTarget) return;
            event.preventDefault();
            if (step === 'summary') run(finish);
            else setAt(at + 1);
          }}
        >
          <p aria-live="polite" className="text-soft">
            {t.intros[step]}
          </p>
          {step === 'summary' && problem && <Callout tone="problem" notice={problem} />}
          {step === 'project' && <ProjectStep plan={plan} />}
          {step === 'team' && plan.report && (
            <TeamCards
              label={t.steps.team}
              library={plan.report.library}
              value={plan.team?.id}
              onChange={(team) => plan.answer({ team })}
            />
          )}
          {step === 'agent' && <AgentStep plan={plan} />}
          {step === 'models' && <ModelsStep plan={plan} />}
          {step === 'summary' && <SummaryStep plan={plan} documentation={documentation} />}
        </form>
      </div>
      {leaving && (
        <ConfirmDialog
          title={t.leaveTitle}
          consequence={t.leaveConsequence}
          action={t.leave}
          onConfirm={closeDialog}
          onClose={() => setLeaving(false)}
        />
      )}
    </Dialog>
  );
}

function Progress({ at, onGoBack }: { at: number; onGoBack: (step: number) => void }): ReactNode {
  const t = useMessages(wizardMessages);
  return (
    <ol aria-label={t.progress} className="flex items-center gap-3 border-b px-5 pb-3">
      {STEPS.map((step, index) => (
        <li
          key={step}
          aria-current={index === at ? 'step' : undefined}
          className="group flex items-center gap-3 text-muted not-first:flex-auto not-first:before:flex-1 not-first:before:border-t not-first:before:border-line-strong aria-[current]:text-ink"
        >
          <button
            type="button"
            disabled={index >= at}
            className="flex items-center gap-2 rounded-md font-medium enabled:hover:text-ink"
            onClick={() => onGoBack(index)}
          >
            <span
              aria-hidden
              className="grid size-5 place-items-center rounded-full bg-selected text-xs text-soft group-aria-[current]:bg-accent-fill group-aria-[current]:text-on-accent"
            >
              {index < at ? <Check className="size-3! text-accent" /> : index + 1}
            </span>
            {t.steps[step]}
          </button>
        </li>
      ))}
    </ol>
  );
}
