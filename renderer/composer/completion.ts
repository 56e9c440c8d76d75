/** What is being typed at the caret, and where in the text it starts. */
export type Completing = { start: number; query: string } & (
  | { kind: 'path' }
  | { kind: 'command' }
  | { kind: 'argument'; command: string }
);

export interface Suggestion {
  /** Replaces the text from `start` to the caret. */
  insert: string;
  label: string;
  hint?: string;
}

/** Nothing that can be completed is longer, and a pasted megabyte need not be searched at every key. */
const LOOK_BEHIND = 300;

export function completingAt(text: string, caret: number): Completing | undefined {
  const before = text.slice(Math.max(0, caret - LOOK_BEHIND), caret);
  const path = /(?:^|[\s(])@([^\s@]*)$/.exec(before)?.[1];
  if (path !== undefined) return { kind: 'path', start: caret - path.length - 1, query: path };
  const [, command, argument] = (caret <= LOOK_BEHIND && /^\/([^\s/]*)(?: +(\S*))?$/.exec(before)) || [];
  if (command === undefined) return undefined;
  if (argument === undefined) return { kind: 'command', start: 0, query: command };
  return { kind: 'argument', command, start: caret - argument.length, query: argument };
}

/** Those whose label has the query: an exact match first, then those that start with it. */
export function matching(suggestions: readonly Suggestion[], query: string): Suggestion[] {
  const wanted = query.toLowerCase();
  const rank = ({ label }: Suggestion): number => {
    const name = label.toLowerCase().replace(/^\//, '');
    return name === wanted ? -1 : name.indexOf(wanted);
  };
  return suggestions.filter(({ label }) => label.toLowerCase().includes(wanted)).toSorted((a, b) => rank(a) - rank(b));
}

export function pathSuggestion(path: string): Suggestion {
  const slash = path.lastIndexOf('/', path.length - 2);
  return {
    insert: /\s/.test(path) ? `@"${path}" ` : `@${path} `,
    label: path.slice(slash + 1),
    hint: path.slice(0, Math.max(slash, 0)),
  };
}
