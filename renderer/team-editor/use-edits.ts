import { useState } from 'react';

export interface Edits<Form> {
  value: Form;
  change: (fields: Partial<Form>) => void;
  discard: () => void;
  /** Drops the edits of this render, once they are saved. Anything typed meanwhile stays. */
  settle: () => void;
  dirty: boolean;
  /** The file has changed in a field that the user has changed too. */
  conflict: boolean;
}

const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/**
 * Keeps only the fields that the user has changed, over whatever the file says now. So a file edited by hand shows at
 * once in every other field, and nothing typed is lost.
 */
export function useEdits<Form extends object>(stored: Form): Edits<Form> {
  const [edits, setEdits] = useState<{ typed: Partial<Form>; over: Partial<Form> }>();
  const typed = edits?.typed ?? {};
  const changed = (Object.keys(typed) as (keyof Form)[]).filter((key) => differ(edits?.typed[key], stored[key]));
  const change = (fields: Partial<Form>): void => {
    const before = Object.fromEntries(Object.keys(fields).map((key) => [key, stored[key as keyof Form]]));
    setEdits((now) => ({ typed: { ...now?.typed, ...fields }, over: { ...(before as Partial<Form>), ...now?.over } }));
  };
  return {
    value: { ...stored, ...typed },
    change,
    discard: () => setEdits(undefined),
    settle: () => setEdits((now) => (now === edits ? undefined : now && { typed: now.typed, over: typed })),
    dirty: changed.length > 0,
    conflict: changed.some((key) => differ(edits?.over[key], stored[key])),
  };
}
