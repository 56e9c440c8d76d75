import type {
  CanUseTool,
  HookJSONOutput,
  PermissionResult,
  PreToolUseHookInput,
} from '@anthropic-ai/claude-agent-sdk/core';
import type { AskUserQuestionInput } from '@anthropic-ai/claude-agent-sdk/sdk-tools';
import type { Action } from '#shared/turns.ts';
import type { Ruling, TurnHost, TurnRequest, Workspace } from '../agent.ts';
import { isReadOnlyCommand } from '../read-only-command.ts';
import { actionOf, HANDOFF, QUESTION } from './actions.ts';
import { detailOf } from './failures.ts';

export interface ActiveTurn {
  request: TurnRequest;
  host: TurnHost;
}

const NO_TURN = 'The turn has ended.';

/** Runs before every tool call. Unlike the permission callback, it also sees what the user's own rules allow. */
export async function screenToolCall(
  call: PreToolUseHookInput,
  turn: ActiveTurn | undefined,
  workspace: Workspace,
): Promise<HookJSONOutput> {
  // Claude Code runs the tool when its hook throws.
  const ruling = await rule(call, turn, workspace).catch((error): Ruling => ({
    verdict: 'deny',
    reason: detailOf(error),
  }));
  if (ruling.verdict === 'default') return {};
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: ruling.verdict,
      permissionDecisionReason: ruling.verdict === 'deny' ? ruling.reason : undefined,
    },
  };
}

async function rule(call: PreToolUseHookInput, turn: ActiveTurn | undefined, workspace: Workspace): Promise<Ruling> {
  if (!turn) return { verdict: 'deny', reason: NO_TURN };
  if (call.tool_name === QUESTION) return { verdict: 'default' };
  if (call.tool_name === HANDOFF) {
    return call.agent_id ? { verdict: 'deny', reason: 'Only the role itself can hand off.' } : { verdict: 'allow' };
  }
  const { request, host } = turn;
  const action = actionOf(call.tool_name, call.tool_input, call.cwd);
  // Internal tools wait too: loading a skill runs the commands written in it.
  if (!['read', 'search', 'web'].includes(action.kind)) await request.checkpoint;
  await host.beforeTool?.(call.tool_use_id, action);
  if (request.signal.aborted) return { verdict: 'deny', reason: NO_TURN };
  const ruling = host.rule(action);
  if (ruling.verdict !== 'default') return ruling;
  // Claude Code takes `git status` for harmless, but it runs programs that the repository configures.
  const runsUntrustedGit = !workspace.trusted && action.kind === 'command' && /\bgit\b/.test(action.command);
  return runsUntrustedGit || (request.restricted && couldWrite(action)) ? { verdict: 'ask' } : ruling;
}

function couldWrite(action: Action): boolean {
  return action.kind === 'command'
    ? !isReadOnlyCommand(action.command)
    : action.kind === 'edit' || action.kind === 'other';
}

/** Answers what Claude Code would have asked the user. */
export async function answerPermission(
  [tool, input, { signal }]: Parameters<CanUseTool>,
  turn: ActiveTurn | undefined,
  { cwd }: Workspace,
): Promise<PermissionResult> {
  if (!turn) return { behavior: 'deny', message: NO_TURN };
  if (tool === HANDOFF) return { behavior: 'allow', updatedInput: input };
  if (tool === QUESTION) return askQuestions(input, turn.host, signal);
  const decision = await turn.host.authorize(actionOf(tool, input, cwd), signal);
  return decision.allowed ? { behavior: 'allow', updatedInput: input } : { behavior: 'deny', message: decision.reason };
}

async function askQuestions(
  input: Record<string, unknown>,
  host: TurnHost,
  signal: AbortSignal,
): Promise<PermissionResult> {
  const { questions } = input as unknown as AskUserQuestionInput;
  const chosen = await host.ask(
    questions.map(({ question, header, options, multiSelect }) => ({
      header,
      text: question,
      options: options.map(({ label, description }) => ({ label, description })),
      multiple: multiSelect,
    })),
    signal,
  );
  if (!chosen) return { behavior: 'deny', message: 'The user did not answer.' };
  const answers = Object.fromEntries(
    questions.map(({ question }, index) => [question, chosen[index]?.join(', ') ?? '']),
  );
  return { behavior: 'allow', updatedInput: { ...input, answers } };
}
