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
      <div className="overflow-hidden rounded-lg border">
        <table aria-label={t.steps} className="w-full table-fixed text-left">
          <thead className="bg-hover/70 text-xs text-muted">
            <tr className="*:py-2 *:pr-2 *:font-medium">
              <th className="w-[32%] pl-2.5">{common.role}</th>
              <th className="w-[22%]">{t.document}</th>
              <th className="w-20 text-center">{t.gate}</th>
              <th>{t.rework}</th>
              <td className="w-19.5" />
            </tr>
          </thead>
          <tbody>
            {steps.map((step, index) => (
              <StepRow key={step.key} step={step} index={index} steps={steps} roles={roles} onChange={onChange} />
            ))}
          </tbody>
        </table>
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
    <tr className="border-t *:py-2 *:pr-2">
      <td className="pl-2.5">
        <div className="flex items-center gap-2">
          <RoleMark index={[...new Set(steps.map(({ role }) => role))].indexOf(step.role)} number={number} />
          <Select
            label={t.roleOfStep(number)}
            value={step.role}
            options={options}
            onChange={(role) => change({ role })}
          />
        </div>
      </td>
      <td>
        <input
          aria-label={t.documentOfStep(number)}
          value={step.document ?? ''}
          placeholder={t.noDocument}
          spellCheck={false}
          className="control h-8"
          onChange={({ target }) => change({ document: target.value || undefined })}
        />
      </td>
      <td className="text-center">
        <input
          type="checkbox"
          aria-label={t.gateOfStep(number)}
          checked={step.gate}
          className="align-middle"
          onChange={({ target }) => change({ gate: target.checked })}
        />
      </td>
      <td>
        <Select
          label={t.reworkOfStep(number)}
          value={targets.find((role) => role === step.reworkTo) ?? ''}
          options={[{ value: '', label: t.noRework }, ...options.filter(({ value }) => targets.includes(value))]}
          disabled={index === 0}
          onChange={(role) => change({ reworkTo: role || undefined })}
        />
      </td>
      <td>
        <div className="flex *:w-6">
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
      </td>
    </tr>
  );
}
