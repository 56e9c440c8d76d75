import { resolve } from 'node:path';
import type { Action, FileEdit } from '#shared/turns.ts';
import { currentText, unifiedDiff } from '../diff.ts';
import type { CommandAction, FileChange, Item } from './protocol.ts';

/** Undefined when the item is no tool call, or has a card of its own. */
export function actionOf(item: Item, cwd: string): Action | undefined {
  switch (item.type) {
    case 'commandExecution': {
      const only = item.commandActions.length === 1 ? item.commandActions[0] : undefined;
      if (only?.type === 'read') return { kind: 'read', path: resolve(cwd, only.path) };
      if (only?.type === 'search' && only.query) {
        return { kind: 'search', query: only.query, path: only.path ?? undefined };
      }
      return { kind: 'command', command: scriptOf(item.command, item.commandActions) };
    }
    case 'fileChange':
      return { kind: 'edit', files: item.changes.flatMap((change) => editsOf(change, cwd)) };
    case 'mcpToolCall':
      return { kind: 'other', name: `${item.server}: ${item.tool}`, detail: JSON.stringify(item.arguments) };
    case 'webSearch':
      return { kind: 'web', target: item.query };
    case 'imageView':
      return { kind: 'read', path: resolve(cwd, item.path) };
    default:
      return undefined;
  }
}

/**
 * The command without the shell that Codex wraps it in. Only an `unknown` action holds the whole script: the other
 * kinds are summaries that drop parts of a pipeline, and nobody must approve a summary.
 */
export function scriptOf(command: string, [first, ...rest]: CommandAction[]): string {
  return first?.type === 'unknown' && rest.length === 0 ? first.command : command;
}

export function resultOf(item: Item): { output: string; failed: boolean } {
  const failed = 'status' in item && item.status !== 'completed';
  if (item.type === 'commandExecution') return { output: item.aggregatedOutput ?? '', failed };
  if (item.type !== 'mcpToolCall') return { output: '', failed };
  const parts = (item.result?.content ?? []) as { text?: string }[];
  return { output: item.error?.message ?? parts.flatMap((part) => part.text ?? []).join('\n'), failed };
}

function editsOf({ path: named, kind, diff }: FileChange, cwd: string): FileEdit[] {
  const path = resolve(cwd, named);
  // For a file that is added or deleted, `diff` is its content. "Adding" one that exists overwrites it.
  if (kind.type === 'add') return [{ path, diff: unifiedDiff(currentText(path), diff) }];
  if (kind.type !== 'update') return [{ path, diff: unifiedDiff(diff, '') }];
  if (!kind.move_path) return [{ path, diff }];
  const moved = { path: resolve(cwd, kind.move_path), diff: diff.replace(/\n\nMoved to: .*$/, '') };
  return [{ path, diff: '' }, moved];
}
