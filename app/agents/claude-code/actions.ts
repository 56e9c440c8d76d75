import { resolve } from 'node:path';
import type { Action } from '#shared/turns.ts';
import { HANDOFF_TOOL } from '../agent.ts';
import { currentText, unifiedDiff } from '../diff.ts';

export const MCP_SERVER = 'relevo';
export const HANDOFF = `mcp__${MCP_SERVER}__${HANDOFF_TOOL.name}`;
export const QUESTION = 'AskUserQuestion';

const INTERNAL =
  /^(?:Agent|Task(?:Create|Get|List|Stop|Update)?|TodoWrite|Skill|ToolSearch|ListAgents|ReportFindings|SubagentHandback|WaitForMcpServers)$/;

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
      return edit(unifiedDiff(currentText(path), text('content').replaceAll('\r\n', '\n')));
    case 'Edit': {
      const [from, to] = [text('old_string'), text('new_string')];
      const parts = from ? currentText(path).split(from) : [];
      return edit(parts.length === 2 ? unifiedDiff(parts.join(from), parts.join(to)) : unifiedDiff(from, to));
    }
    case 'NotebookEdit':
      return edit(unifiedDiff('', text('new_source')));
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
