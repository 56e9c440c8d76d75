import type { Role, Team } from '#shared/teams.ts';

export type Kind = 'role' | 'team';

/** What an editor starts from. A new one, which has no file yet, has an empty id. */
export type Subject = { kind: 'role'; item: Role } | { kind: 'team'; item: Team };

/** What the dialog lends the editor that is on show. */
export interface EditorHost {
  /** Opens something else, asking first if there are unsaved changes. */
  open: (subject: Subject) => void;
  /** The same for leaving the dialog. */
  leave: (go: () => void) => void;
  /** After a save or a deletion, when there is nothing to ask. Without a subject, the project's team. */
  replace: (subject?: Subject) => void;
  onUnsaved: (unsaved: boolean) => void;
}

/** With an `id`, the editor shows that file as soon as the library has it. */
export function blank(kind: Kind, id = ''): Subject {
  const item = { id, name: '', description: '' };
  if (kind === 'team') return { kind, item: { ...item, steps: [] } };
  return {
    kind,
    item: { ...item, focus: 'code', skills: [], writes: 'all', commands: false, context: 'shared', instructions: '' },
  };
}
