import { parse } from './parse.ts';

/** A stretch of Markdown that can be parsed without its neighbours. Long code and tables come in parts. */
export type Block =
  /** `continued`: it was cut from the block before for its length. `start` is then its first item's number. */
  | { kind: 'prose'; source: string; continued?: boolean; start?: number }
  | { kind: 'code'; language: string; parts: readonly string[] }
  | { kind: 'table'; head: string; parts: readonly string[] };

export interface Outline {
  /** Runs of blocks. A finished section or block keeps its identity while the text grows. */
  sections: readonly (readonly Block[])[];
  /** The `[label]: address` lines, which any block may refer to. */
  definitions: string;
}

/** Characters. No more than a few of these are parsed or laid out again when text arrives. */
const PART = 3000;
const OVERLONG = 2 * PART;

const FENCE = /^( *)(?:(`{3,})([^`\n]*)|(~{3,})(.*))\n?$/;
const ITEM = /^(?:[-+*]|(\d{1,9})[.)])(?:\s|$)/;
const HEADING = /^#{1,6}\s/;
const DEFINITION = /^\[[^\]^][^\]]*\]: +\S/;

interface Fence {
  marker: string;
  indent: number;
  language: string;
}

interface Scan {
  sections: readonly (readonly Block[])[];
  blocks: readonly Block[];
  sectionSize: number;
  definitions: string;
  open?: Block;
  /** The last line was cut for its length, so what follows does not start a line. */
  midLine?: boolean;
  afterBlank?: boolean;
  /** The open block ends in a list. `next` is the number of an ordered one's next item. */
  list?: { next?: number };
  /** The fence that is open. In a list item it stays part of the prose, which it entered at `at`. */
  fence?: Fence & { at: number };
}

const START: Scan = { sections: [], blocks: [], sectionSize: 0, definitions: '' };

/**
 * Returns a function that outlines a text, and reads only what was added since its last call. Every cut depends on the
 * lines before it alone, so the outline is the same however the text arrived.
 */
export function createOutliner(): (text: string) => Outline {
  let scan = START;
  let scanned = '';
  return (text) => {
    if (text.slice(0, scanned.length) !== scanned) [scan, scanned] = [START, ''];
    let offset = scanned.length;
    for (let end = lineEnd(text, offset); end !== undefined; end = lineEnd(text, offset)) {
      scan = takeLine(scan, text.slice(offset, end));
      offset = end;
    }
    scanned = text.slice(0, offset);
    const { sections, blocks, open, definitions } = offset < text.length ? takeLine(scan, text.slice(offset)) : scan;
    const last = open ? [...blocks, open] : blocks;
    return { sections: last.length > 0 ? [...sections, last] : sections, definitions };
  };
}

export function sourceOf(block: Block): string {
  if (block.kind === 'prose') return block.source;
  return (block.kind === 'table' ? block.head : '') + block.parts.join('');
}

function lineEnd(text: string, offset: number): number | undefined {
  const window = text.slice(offset, offset + OVERLONG);
  const length = window.indexOf('\n') + 1;
  if (length > 0) return offset + length;
  if (window.length < OVERLONG) return undefined;
  return offset + (window.lastIndexOf(' ') + 1 || OVERLONG - (window.isWellFormed() ? 0 : 1));
}

function takeLine(scan: Scan, raw: string): Scan {
  const line = raw.replace(/\r(\n?)$/, '$1').replace(/^\uFEFF/, '');
  const next = placeLine(scan, line);
  return {
    ...next,
    sectionSize: next.sectionSize + line.length,
    midLine: !line.endsWith('\n'),
    afterBlank: !scan.midLine && line.trim() === '',
  };
}

function placeLine(scan: Scan, line: string): Scan {
  const { open, fence } = scan;
  if (open?.kind === 'code' && fence) {
    if (!scan.midLine && closes(fence, line)) return finish(scan);
    return { ...scan, open: { ...open, parts: append(open.parts, dedent(line, fence.indent)) } };
  }
  if (open?.kind === 'table' && (scan.midLine || line.includes('|'))) {
    return { ...scan, open: { ...open, parts: append(open.parts, line) } };
  }
  if (open?.kind !== 'prose') return line.trim() === '' ? finish(scan) : addProse(finish(scan), '', line);

  const item = scan.midLine ? null : ITEM.exec(line);
  const atMargin = !scan.midLine && /^\S/.test(line);
  if (atMargin && (HEADING.test(line) || (scan.afterBlank && !(item && scan.list)))) {
    return addProse(finish(scan), '', line);
  }
  if (open.source.length > PART) {
    const lifted = liftCode(scan, open.source) ?? liftTable(scan, open.source);
    if (lifted) return placeLine(lifted, line);
    if ((item && scan.list) || open.source.length > OVERLONG) {
      const rest: Block = { kind: 'prose', source: '', continued: true, start: item ? scan.list?.next : undefined };
      return addProse({ ...finish(scan), open: rest, list: scan.list }, '', line);
    }
  }
  return addProse(atMargin && scan.fence ? { ...scan, fence: undefined } : scan, open.source, line);
}

function addProse(scan: Scan, source: string, line: string): Scan {
  const prose = scan.open?.kind === 'prose' ? scan.open : undefined;
  const next: Scan = { ...scan, open: { ...prose, kind: 'prose', source: source + line } };
  if (scan.midLine) return next;
  if (scan.fence) return closes(scan.fence, line) ? { ...next, fence: undefined } : next;

  const fence = fenceOf(line);
  if (fence && scan.list && fence.indent > 0) return { ...next, fence: { ...fence, at: source.length } };
  if (fence && fence.indent < 4) return openCode(finish(scan), fence, '');

  const item = ITEM.exec(line);
  if (item) {
    // A fence may open on the item's own line, and its closing line must not be taken for an opening one.
    const inner = fenceOf(' '.repeat(item[0].length) + line.slice(item[0].length));
    const list = { next: item[1] ? (scan.list?.next ?? Number(item[1])) + 1 : undefined };
    return { ...next, list, fence: inner && { ...inner, at: source.length } };
  }
  if (!scan.list && /^ {1,3}\S/.test(line) && ITEM.test(line.trimStart())) return { ...next, list: {} };
  const defines = DEFINITION.test(line) && scan.definitions.length < OVERLONG;
  return defines ? { ...next, definitions: `${scan.definitions}${line}\n` } : next;
}

/** Long code leaves its list item, so that it can be taken in parts. */
function liftCode(scan: Scan, source: string): Scan | undefined {
  const { fence } = scan;
  const code = fence && source.slice(source.indexOf('\n', fence.at) + 1);
  if (!fence || !code || code.length < PART) return undefined;
  return openCode(finishAt(scan, fence.at), fence, dedent(code, fence.indent));
}

function liftTable(scan: Scan, source: string): Scan | undefined {
  if (scan.list || scan.afterBlank) return undefined;
  const last = source.includes('|') ? parse(source).at(-1) : undefined;
  if (last?.type !== 'table') return undefined;
  const head = `${last.raw.split('\n', 2).join('\n')}\n`;
  const at = source.lastIndexOf(last.raw);
  if (at === -1) return undefined;
  return { ...finishAt(scan, at), open: { kind: 'table', head, parts: [source.slice(at + head.length)] } };
}

function openCode(scan: Scan, fence: Fence, code: string): Scan {
  return { ...scan, fence: { ...fence, at: 0 }, open: { kind: 'code', language: fence.language, parts: [code] } };
}

function finishAt(scan: Scan, length: number): Scan {
  const { open } = scan;
  const kept = open?.kind === 'prose' && length > 0 ? { ...open, source: open.source.slice(0, length) } : undefined;
  return finish({ ...scan, open: kept });
}

function finish({ sections, blocks, sectionSize, definitions, open, midLine }: Scan): Scan {
  const finished = open ? [...blocks, open] : blocks;
  return sectionSize > PART && finished.length > 0
    ? { sections: [...sections, finished], blocks: [], sectionSize: 0, definitions, midLine }
    : { sections, blocks: finished, sectionSize, definitions, midLine };
}

function append(parts: readonly string[], line: string): readonly string[] {
  const last = parts.at(-1) ?? '';
  return last.length > PART ? [...parts, line] : parts.with(-1, last + line);
}

function fenceOf(line: string): Fence | undefined {
  const match = FENCE.exec(line);
  if (!match) return undefined;
  const [, indent = '', ticks, ticksInfo, tildes = '', tildesInfo = ''] = match;
  return { marker: ticks ?? tildes, indent: indent.length, language: (ticksInfo ?? tildesInfo).trim() };
}

function closes(fence: Fence, line: string): boolean {
  const found = fenceOf(line);
  const deepest = fence.indent + 3;
  return found !== undefined && !found.language && found.marker.startsWith(fence.marker) && found.indent <= deepest;
}

export function dedent(text: string, columns: number): string {
  return columns === 0 ? text : text.replace(new RegExp(`^ {1,${columns}}`, 'gm'), '');
}
