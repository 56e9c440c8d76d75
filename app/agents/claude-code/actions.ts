import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { LIMITS } from '#shared/limits.ts';
import type { Action } from '#shared/turns.ts';
import { HANDOFF_TOOL } from '../agent.ts';

export const MCP_SERVER = 'relevo';
export const HANDOFF = `mcp__${MCP_SERVER}__${HANDOFF_TOOL.name}`;
export const QUESTION = 'AskUserQuestion';

const INTERNAL =
  /^(?:Agent|Task(?:Create|Get|List|Stop|Update)?|TodoWrite|Skill|ToolSearch|ListAgents|ReportFindings|SubagentHandback|WaitForMcpServers)$/;
const CONTEXT_LINES = 3;

/** What a tool call does. The input is the model's, so any field may be missing. */
export function actionOf(tool: string, input: unknown, cwd: string): Action {
  const fields = (input ?? {}) as Record<string, unknown>;
  const text = (name: string): string => (typeof fields[name] === 'string' ? fields[name] : '');
  const path = resolve(cwd, text('file_path') || text('notebook_path') || text('path'));
  const edit = (diff: string): Action => ({ kind: 'edit', files: [{ path, diff }] });
  switch (tool) {
    case 'Read':
      return { kind: 'read', path };
    case 'Glob':
    case 'Grep':
      return { kind: 'search', query: text('pattern'), path };
    case 'Write':
      return edit(diffOf(currentText(path), text('content')));
    case 'Edit': {
      const [from, to] = [text('old_string'), text('new_string')];
      const parts = from ? currentText(path).split(from) : [];
      return edit(parts.length === 2 ? diffOf(parts.join(from), parts.join(to)) : diffOf(from, to));
    }
    case 'NotebookEdit':
      return edit(diffOf('', text('new_source')));
    case 'Bash':
    case 'PowerShell':
      return { kind: 'command', command: text('command'), reason: text('description') || undefined };
    case 'WebFetch':
    case 'WebSearch':
      return { kind: 'web', target: text('url') || text('query') };
  }
  if (!INTERNAL.test(tool)) return { kind: 'other', name: tool, detail: JSON.stringify(fields) };
  return {
    kind: 'internal',
    name: tool,
    detail: ['skill', 'subject', 'description', 'query'].map(text).find(Boolean) ?? '',
  };
}

/** Synchronous, so that a call's event keeps its place in the stream and is made before the call runs. */
function currentText(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMITS.documentBytes ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

/** One hunk, from the first changed line to the last. */
function diffOf(before: string, after: string): string {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const shortest = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shortest && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;

  const start = Math.max(0, head - CONTEXT_LINES);
  const range = (lines: string[]): string => {
    const count = lines.length - Math.max(0, tail - CONTEXT_LINES) - start;
    return `${count === 0 ? start : start + 1},${count}`;
  };
  return [
    `@@ -${range(old)} +${range(fresh)} @@`,
    ...old.slice(start, head).map((line) => ` ${line}`),
    ...old.slice(head, old.length - tail).map((line) => `-${line}`),
    ...fresh.slice(head, fresh.length - tail).map((line) => `+${line}`),
    ...old.slice(old.length - tail, old.length - tail + CONTEXT_LINES).map((line) => ` ${line}`),
  ].join('\n');
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}
