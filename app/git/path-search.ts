import { setImmediate } from 'node:timers/promises';

/** Paths prepared for searching, as parallel arrays. A mask has a bit for each letter that a text contains. */
export interface PathTable {
  paths: readonly string[];
  folded: string[];
  names: string[];
  pathMasks: Int32Array;
  nameMasks: Int32Array;
}

/** Best first. Within a rank, shorter paths come first. */
const RANKS: readonly { on: 'name' | 'path'; matches: (text: string, query: string) => boolean }[] = [
  { on: 'name', matches: (name, query) => name.startsWith(query) && (name[query.length] ?? '.') === '.' },
  { on: 'name', matches: (name, query) => name.startsWith(query) },
  { on: 'name', matches: (name, query) => name.includes(query) },
  { on: 'name', matches: hasInOrder },
  { on: 'path', matches: (path, query) => path.includes(query) },
  { on: 'path', matches: hasInOrder },
];

export async function buildPathTable(unsorted: Iterable<string>): Promise<PathTable> {
  const paths = [...unsorted].sort((a, b) => a.length - b.length);
  const masks = (): Int32Array => new Int32Array(paths.length);
  const table: PathTable = { paths, folded: [], names: [], pathMasks: masks(), nameMasks: masks() };
  for (const [index, path] of paths.entries()) {
    const folded = fold(path);
    const name = folded.slice(folded.lastIndexOf('/') + 1);
    table.folded.push(folded);
    table.names.push(name);
    table.pathMasks[index] = maskOf(folded);
    table.nameMasks[index] = maskOf(name);
    if (index % 5000 === 4999) await setImmediate();
  }
  return table;
}

export function searchPaths(table: PathTable, typed: string, limit: number): string[] {
  const query = fold(typed).replaceAll('\\', '/').replace(/^\.\//, '');
  if (!query) return table.paths.slice(0, limit);
  const mask = maskOf(query);

  // Every rank implies the last one, so one pass finds the candidates for all of them.
  const candidates: number[] = [];
  for (let index = 0; index < table.paths.length; index++) {
    const hasLetters = ((table.pathMasks[index] ?? 0) & mask) === mask;
    if (hasLetters && hasInOrder(table.folded[index] ?? '', query)) candidates.push(index);
  }
  const byName = candidates.filter((index) => ((table.nameMasks[index] ?? 0) & mask) === mask);

  const found = new Set<number>();
  for (const { on, matches } of RANKS) {
    const [indexes, texts] = on === 'name' ? [byName, table.names] : [candidates, table.folded];
    for (const index of indexes) {
      if (found.size >= limit) break;
      if (matches(texts[index] ?? '', query)) found.add(index);
    }
  }
  return [...found].map((index) => table.paths[index] ?? '');
}

function fold(text: string): string {
  return text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
}

/** Bits 0 to 25 are the letters and bit 26 the slash; all other characters share the next four. */
function maskOf(text: string): number {
  let mask = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    mask |= 1 << (code >= 97 && code <= 122 ? code - 97 : code === 47 ? 26 : 27 + (code % 4));
  }
  return mask;
}

function hasInOrder(text: string, query: string): boolean {
  let at = -1;
  for (let next = 0; next < query.length; next++) {
    at = text.indexOf(query.charAt(next), at + 1);
    if (at < 0) return false;
  }
  return true;
}
