import type { DocumentInfo } from '#shared/views.ts';

export interface DocumentGroup {
  /** Absent for the project's own documents. */
  folder?: string;
  documents: DocumentInfo[];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/**
 * This sprint, the project, then the other sprints from the newest.
 *
 * @param order The names of the flow's documents, which come first and in the order of its steps.
 */
export function groupDocuments(
  all: readonly DocumentInfo[],
  current: string | undefined,
  order: (string | undefined)[],
): DocumentGroup[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const place = ({ path }: DocumentInfo): number => order.indexOf(baseName(path)) + 1 || order.length + 1;
  const sorted = all.toSorted((a, b) => place(a) - place(b) || compare(a.path, b.path));
  const byFolder = Map.groupBy(sorted, (document) => document.folder);
  const sprints = [...byFolder.keys()].filter((folder) => folder !== undefined).toSorted((a, b) => compare(b, a));
  return [...new Set([current, undefined, ...sprints])].flatMap((folder) => {
    const documents = byFolder.get(folder);
    return documents ? { folder, documents } : [];
  });
}
