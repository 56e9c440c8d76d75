import type { ReactNode } from 'react';
import { freeId, idFrom } from '#shared/ids.ts';
import { teamEditorMessages } from '#shared/messages/team-editor.ts';
import type { Team } from '#shared/teams.ts';
import { api } from '../connection/api.ts';
import { useMessages } from '../state/language.ts';
import { useLibrary } from '../state/library.ts';
import { openDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { TextField } from '../ui/field.tsx';
import { Drafter } from './drafter.tsx';
import { EditorFrame } from './editor-frame.tsx';
import { StepsEditor } from './steps-editor.tsx';
import type { EditorHost } from './subject.ts';
import { toForm, toTeam } from './team-form.ts';
import { useEdits } from './use-edits.ts';

export function TeamEditor({ start, host }: { start: Team; host: EditorHost }): ReactNode {
  const t = useMessages(teamEditorMessages);
  const projectId = useProject((project) => project.id);
  const inUse = useProject((project) => project.team.id === start.id);
  const { roles, teams } = useLibrary();
  const stored = teams.find(({ id }) => id === start.id);
  const edits = useEdits(toForm(stored ?? start));
  const { value: form, change } = edits;
  const isNew = start.id === '';
  // A save that failed halfway has already put some of them in the library.
  const unsavedRoles = form.newRoles.filter((role) => roles.every(({ id }) => id !== role.id));
  const neededRoles = unsavedRoles.filter(({ id }) => form.steps.some((step) => step.role === id));

  const save = async (): Promise<void> => {
    const team = toTeam(start.id || freeId(idFrom(form.name) || 'team', teams), form);
    await Promise.all(neededRoles.map((role) => api.teams.saveRole({ projectId, role, isNew: true })));
    await api.teams.saveTeam({ projectId, team, isNew });
    if (isNew) host.replace({ kind: 'team', item: team });
    else edits.settle();
  };
  const draft = async (...call: Parameters<typeof api.teams.draftTeam>): Promise<void> => {
    const { team, newRoles } = await api.teams.draftTeam(...call);
    change(toForm(team, newRoles));
  };
  const use = (
    <Button small onClick={() => host.leave(() => openDialog('change-team', start.id))}>
      {t.useTeam}
    </Button>
  );

  return (
    <EditorFrame
      kind="team"
      stored={stored}
      edits={edits}
      lacks={form.name.trim() && form.steps.length > 0 ? undefined : t.teamNeeds}
      host={host}
      actions={!inUse && use}
      onSave={save}
      onDuplicate={() => host.open({ kind: 'team', item: toTeam('', { ...form, name: t.copyOf(form.name) }) })}
    >
      {isNew && <Drafter kind="team" draft={draft} />}
      <TextField label={t.name} value={form.name} onChange={(name) => change({ name })} />
      <TextField
        label={t.summary}
        value={form.description}
        rows={2}
        onChange={(description) => change({ description })}
      />
      <StepsEditor steps={form.steps} roles={[...roles, ...unsavedRoles]} onChange={(steps) => change({ steps })} />
      {neededRoles.length > 0 && (
        <div className="flex flex-col gap-1">
          <p className="font-medium">{t.newRoles}</p>
          {neededRoles.map((role) => (
            <Disclosure
              key={role.id}
              summary={
                <>
                  {role.name} <span className="ml-1 font-normal text-muted">{t.writeLimits[role.writes]}</span>
                </>
              }
            >
              <p className="pl-5 whitespace-pre-wrap text-soft">{role.instructions}</p>
            </Disclosure>
          ))}
        </div>
      )}
    </EditorFrame>
  );
}
