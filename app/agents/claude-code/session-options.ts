import type { Options } from '@anthropic-ai/claude-agent-sdk/core';
import { HANDOFF_TOOL, type Workspace } from '../agent.ts';
import { MCP_SERVER } from './actions.ts';
import { answerPermission, screenToolCall, type ActiveTurn } from './permissions.ts';
import type { Sdk } from './process.ts';
import { roleReinjection } from './prompt.ts';

const WITHHELD_TOOLS = [
  // Plan mode replaces the user's permission mode, and in it Sonnet silently answers for Haiku.
  'EnterPlanMode',
  'ExitPlanMode',
  // These would take the work away from the folder that Relevo checkpoints and shows.
  'EnterWorktree',
  'ExitWorktree',
  'RemoteTrigger',
  // These start or prolong turns that nobody asked for.
  'CronCreate',
  'CronDelete',
  'CronList',
  'Monitor',
  'ScheduleWakeup',
  'SendMessage',
  'SetGoal',
  'Workflow',
];

/** When a hook times out its tool runs, so it must outlast any checkpoint. */
const HOOK_TIMEOUT_SECONDS = 86_400;

/** How a session's process calls back into whichever turn is running. */
export function sessionOptions(sdk: Sdk, workspace: Workspace, turn: () => ActiveTurn | undefined): Options {
  const handoff = sdk.tool(
    HANDOFF_TOOL.name,
    HANDOFF_TOOL.description,
    HANDOFF_TOOL.input.shape,
    async (input) => {
      const { accepted = false, message = '' } = (await turn()?.host.handoff(input)) ?? {};
      const content = [{ type: 'text' as const, text: message }];
      return accepted ? { content, _meta: { 'claude/endTurn': true } } : { content, isError: true };
    },
    // Otherwise the model has to search for the tool first.
    { alwaysLoad: true },
  );
  return {
    systemPrompt: { type: 'preset', preset: 'claude_code' },
    // Left out, the user's `defaultMode` would apply.
    permissionMode: 'default',
    thinking: { type: 'adaptive', display: 'summarized' },
    includePartialMessages: true,
    disallowedTools: WITHHELD_TOOLS,
    mcpServers: { [MCP_SERVER]: sdk.createSdkMcpServer({ name: MCP_SERVER, tools: [handoff] }) },
    canUseTool: (...call) => answerPermission(call, turn(), workspace),
    hooks: {
      PreToolUse: [
        {
          timeout: HOOK_TIMEOUT_SECONDS,
          hooks: [
            async (call) => (call.hook_event_name === 'PreToolUse' ? screenToolCall(call, turn(), workspace) : {}),
          ],
        },
      ],
      SessionStart: [{ matcher: 'compact', hooks: roleReinjection(() => turn()?.request.instructions) }],
    },
  };
}
