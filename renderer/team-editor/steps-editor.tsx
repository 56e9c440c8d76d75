import { ArrowDown, ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { teamEditorMessages } from '#shared/messages/team-editor.ts';
import type { Role, Step } from '#shared/teams.ts';
import { RoleMark } from '../role-table/role-mark.tsx';
import { useMessages } from '../state/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { reworkTargets, type FormStep } from './team-form.ts';

interface StepsEditorProps {
  steps: FormStep[];
  /** Those that a step may name. */
  roles: readonly Role[];
  onChange: (steps: FormStep[]) => void;
}

/** Where one line would cut the roles' names, a step takes two, and each field carries its own label. */
const GRID = 'grid-cols-[1fr_1.3fr_4.5rem] items-center gap-2 px-2.5 @3xl:grid-cols-[13.5rem_1fr_5rem_11.5rem_4.5rem]';
const NARROW_LABEL = 'shrink-0 text-muted @3xl:hidden';

export function StepsEditor({ steps, roles, onChange }: StepsEditorProps): ReactNode {
  const t = useMessages(teamEditorMessages);
  const common = useMessages(commonMessages);
  const unused = roles.find(({ id }) => steps.every((step) => step.role !== id)) ?? roles[0];
  const add = (): void => {
    const key = Math.max(-1, ...steps.map((step) => step.key)) + 1;
    if (unused) onChange([...steps, { key, role: unused.id, gate: false }]);
  };
  return (
    <div>
      <p className="font-medium">{t.steps}</p>
      <p className="mb-2 text-xs text-muted">{t.stepsHint}</p>
      <div className="@container overflow-hidden rounded-lg border">
        <div aria-hidden className={`hidden bg-hover/70 py-2 text-xs font-medium text-muted @3xl:grid ${GRID}`}>
          <span>{common.role}</span>
          <span>{t.document}</span>
          <span className="text-center">{t.gate}</span>
          <span>{t.rework}</span>
        </div>
        <ol aria-label={t.steps}>
          {steps.map((step, index) => (
            <StepRow key={step.key} step={step} index={index} steps={steps} roles={roles} onChange={onChange} />
          ))}
        </ol>
        <div className="border-t p-1.5">
          <Button variant="ghost" small onClick={add}>
            <Plus />
            {t.addStep}
          </Button>
        </div>
      </div>
    </div>
  );
}

function StepRow({
  step,
  index,
  steps,
  roles,
  onChange,
}: StepsEditorProps & { step: FormStep; index: number }): ReactNode {
  const t = useMessages(teamEditorMessages);
  const number = index + 1;
  const options = roles.map(({ id, name }) => ({ value: id, label: name }));
  const targets = reworkTargets(steps, index);
  const change = (fields: Partial<Step>): void => onChange(steps.with(index, { ...step, ...fields }));
  const others = steps.toSpliced(index, 1);
  const moveTo = (place: number): void => onChange(others.toSpliced(place, 0, step));
  return (
    <li className={`grid py-2 not-first:border-t @3xl:border-t ${GRID}`}>
      <div className="flex min-w-0 items-center gap-2">
        <RoleMark index={[...new Set(steps.map(({ role }) => role))].indexOf(step.role)} number={number} />
        <Select
          label={t.roleOfStep(number)}
          value={step.role}
          options={options}
          onChange={(role) => change({ role })}
        />
      </div>
      <label className="flex items-center gap-2">
        <span className={`w-24 text-right ${NARROW_LABEL}`}>{t.document}</span>
        <input
          aria-label={t.documentOfStep(number)}
          value={step.document ?? ''}
          placeholder={t.noDocument}
          spellCheck={false}
          className="control h-8"
          onChange={({ target }) => change({ document: target.value || undefined })}
        />
      </label>
      <label className="col-start-1 flex items-center gap-2 pl-8 @3xl:col-auto @3xl:justify-center @3xl:pl-0">
        <input
          type="checkbox"
          aria-label={t.gateOfStep(number)}
          checked={step.gate}
          onChange={({ target }) => change({ gate: target.checked })}
        />
        <span className={NARROW_LABEL}>{t.gate}</span>
      </label>
      <div className="col-span-2 flex min-w-0 items-center gap-2 @3xl:col-span-1">
        <span aria-hidden className={`w-24 text-right ${NARROW_LABEL}`}>
          {t.rework}
        </span>
        <Select
          label={t.reworkOfStep(number)}
          value={targets.find((role) => role === step.reworkTo) ?? ''}
          options={[{ value: '', label: t.noRework }, ...options.filter(({ value }) => targets.includes(value))]}
          disabled={index === 0}
          onChange={(role) => change({ reworkTo: role || undefined })}
        />
      </div>
      <div className="col-start-3 row-start-1 flex *:w-6 @3xl:col-start-5">
        <IconButton label={t.moveUp(number)} disabled={index === 0} onClick={() => moveTo(index - 1)}>
          <ArrowUp />
        </IconButton>
        <IconButton label={t.moveDown(number)} disabled={number === steps.length} onClick={() => moveTo(index + 1)}>
          <ArrowDown />
        </IconButton>
        <IconButton label={t.removeStep(number)} onClick={() => onChange(others)}>
          <X />
        </IconButton>
      </div>
    </li>
  );
}
