import { randomUUID } from 'node:crypto';
import type { Action } from '#shared/turns.ts';
import { clip } from '../../run-program.ts';
import { unlessStopped } from '../../stoppable.ts';
import { hideKey } from '../connection.ts';
import type { ToolCall } from '../history.ts';
import { editTool, writeTool } from './change-file.ts';
import { askTool, handoffTool } from './conversation.ts';
import { readTool } from './read.ts';
import { runTool } from './run.ts';
import { searchTool } from './search.ts';
import type { Plan, Tool, ToolContext, ToolResult } from './tool.ts';

export const TOOLS: Tool[] = [readTool, searchTool, editTool, writeTool, runTool, askTool, handoffTool];

/** Plans, shows, authorizes and runs one call, and gives what to tell the model. Rejects only on Stop. */
export async function callTool({ name, input }: ToolCall, context: ToolContext): Promise<ToolResult> {
  const { host, key, turn, resultCharacters } = context;
  const plan = await planCall(name, input, context);
  const action = plan.action && (JSON.parse(hideKey(JSON.stringify(plan.action), key)) as Action);
  // Some servers number their calls anew in every reply.
  const id = randomUUID();
  turn.signal.throwIfAborted();
  if (action) host.emit({ type: 'tool-start', id, action });
  let result: ToolResult | undefined;
  try {
    if (action) await permit(action, context);
    turn.signal.throwIfAborted();
    // A command or a write winds up by itself, and must be over when the turn ends. A card may never be answered.
    result = await (action ? plan.run() : unlessStopped(plan.run(), turn.signal));
  } catch (error) {
    turn.signal.throwIfAborted();
    result = { output: error instanceof Error ? error.message : String(error), failed: true };
  }
  if (!result) throw turn.signal.reason;
  const shown = hideKey(result.output, key);
  const output = action ? clip(shown, resultCharacters) : shown;
  if (action) host.emit({ type: 'tool-end', id, output, failed: result.failed ?? false });
  return { ...result, output };
}

/** A call that cannot be planned is still shown, as one that touches nothing and fails. */
async function planCall(name: string, input: ToolCall['input'], context: ToolContext): Promise<Plan> {
  try {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`There is no tool "${name}". The tools are: ${TOOLS.map((t) => t.name).join(', ')}.`);
    return await tool.plan(input, context);
  } catch (error) {
    const detail = typeof input.path === 'string' ? input.path : '';
    return { action: { kind: 'internal', name, detail }, run: () => Promise.reject(error) };
  }
}

/** Even a command that only reads is asked about: with no sandbox, a link or a pattern could lead it out of the project. */
async function permit(action: Action, { host, turn }: ToolContext): Promise<void> {
  if (action.kind === 'internal') return;
  const writes = action.kind === 'edit' || action.kind === 'command';
  if (writes || !['allow', 'default'].includes(host.rule(action).verdict)) {
    const decision = await unlessStopped(host.authorize(action, turn.signal), turn.signal);
    if (!decision?.allowed) throw new Error(`Not allowed: ${decision?.reason}`);
  }
  if (writes) await unlessStopped(turn.checkpoint, turn.signal);
}
