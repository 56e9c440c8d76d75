import type { Action } from './turns.ts';

/** What the action is done to. */
export function subjectOf(action: Action): string {
  switch (action.kind) {
    case 'read':
      return action.path;
    case 'search':
      return action.path ? `${action.query} · ${action.path}` : action.query;
    case 'edit':
      return action.files.map((file) => file.path).join(', ');
    case 'command':
      return action.command;
    case 'web':
      return action.target;
    case 'internal':
    case 'other':
      return action.detail;
  }
}
