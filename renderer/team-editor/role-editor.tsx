import type { ReactNode } from 'react';
import { CLAUDE } from '#shared/agents.ts';
import { freeId, idFrom } from '#shared/ids.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import { teamEditorMessages } from '#shared/messages/team-editor.ts';
import { own } from '#shared/routing/route.ts';
import { ROLE_CONTEXTS, ROLE_FOCUSES, ROLE_WRITES, type Origin, type Role } from '#shared/teams.ts';
import { api } from '../connection/api.ts';
import { ModelSelect } from '../models/model-select.tsx';
import { useSkillWarnings } from '../role-table/use-skill-warnings.ts';
import { useMessages } from '../state/language.ts';
import { useLibrary } from '../state/library.ts';
import { useProject } from '../state/project-store.ts';
import { Callout } from '../ui/callout.tsx';
import { CheckField, TextField } from '../ui/field.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Select } from '../ui/select.tsx';
import { Drafter } from './drafter.tsx';
import { EditorFrame } from './editor-frame.tsx';
import type { EditorHost } from './subject.ts';
import { useEdits } from './use-edits.ts';

/** Skills stay as they are typed until they are saved. */
type RoleForm = Omit<Role, 'id' | 'skills'> & { skills: string };

function toForm({ id: _id, origin: _origin, ...role }: Role & { origin?: Origin }): RoleForm {
  return { ...role, skills: role.skills.join(', ') };
}

function toRole(id: string, form: RoleForm): Role {
  return { ...form, id, skills: form.skills.split(',').flatMap((skill) => skill.trim() || []) };
}

export function RoleEditor({ start, host }: { start: Role; host: EditorHost }): ReactNode {
  const t = useMessages(teamEditorMessages);
  const { focuses } = useMessages(roleTableMessages);
  const projectId = useProject((project) => project.id);
  const { roles } = useLibrary();
  const warning = own(useSkillWarnings(), start.id);
  const stored = roles.find(({ id }) => id === start.id);
  const edits = useEdits(toForm(stored ?? start));
  const { value: form, change } = edits;
  const isNew = start.id === '';

  const save = async (): Promise<void> => {
    const role = toRole(start.id || freeId(idFrom(form.name) || 'role', roles), form);
    await api.teams.saveRole({ projectId, role, isNew });
    if (isNew) host.replace({ kind: 'role', item: role });
    else edits.settle();
  };
  const duplicate = (): void => host.open({ kind: 'role', item: toRole('', { ...form, name: t.copyOf(form.name) }) });

  return (
    <EditorFrame
      kind="role"
      stored={stored}
      edits={edits}
      lacks={form.name.trim() && form.instructions.trim() ? undefined : t.roleNeeds}
      host={host}
      onSave={save}
      onDuplicate={duplicate}
    >
      {isNew && <Drafter kind="role" draft={async (...call) => change(toForm(await api.teams.draftRole(...call)))} />}
      <div className="grid grid-cols-3 gap-x-3 gap-y-3.5">
        <TextField label={t.name} value={form.name} onChange={(name) => change({ name })} />
        <div className="col-span-2">
          <TextField label={t.summary} value={form.description} onChange={(description) => change({ description })} />
        </div>
        <Labelled label={t.focus} hint={t.focusHint}>
          <Select
            label={t.focus}
            value={form.focus}
            options={ROLE_FOCUSES.map((value) => ({ value, label: focuses[value] }))}
            onChange={(focus) => change({ focus })}
          />
        </Labelled>
        <Labelled label={t.suggestedModel} hint={t.suggestedModelHint}>
          <ModelSelect
            label={t.suggestedModel}
            agent={CLAUDE}
            value={form.model}
            inherited={t.noSuggestion}
            onChange={(model) => change({ model: model ?? undefined })}
          />
        </Labelled>
        <TextField label={t.skills} hint={t.skillsHint} value={form.skills} onChange={(skills) => change({ skills })} />
        {warning && <Callout tone="warning" notice={warning} className="col-span-3" />}
        <Labelled label={t.writes}>
          <Select
            label={t.writes}
            value={form.writes}
            options={ROLE_WRITES.map((value) => ({ value, label: t.writeLimits[value] }))}
            onChange={(writes) => change({ writes })}
          />
        </Labelled>
        <div className="col-span-2">
          <Labelled label={t.context}>
            <Select
              label={t.context}
              value={form.context}
              options={ROLE_CONTEXTS.map((value) => ({ value, label: t.contexts[value] }))}
              onChange={(context) => change({ context })}
            />
          </Labelled>
        </div>
      </div>
      <CheckField
        label={t.commands}
        hint={t.commandsHint}
        checked={form.commands || form.writes === 'all'}
        disabled={form.writes === 'all'}
        onChange={(commands) => change({ commands })}
      />
      <TextField
        label={t.instructions}
        hint={t.instructionsHint}
        value={form.instructions}
        rows={11}
        onChange={(instructions) => change({ instructions })}
      />
    </EditorFrame>
  );
}
