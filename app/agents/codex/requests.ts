import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { agentName, CODEX } from '#shared/agents.ts';
import type { Action } from '#shared/turns.ts';
import { HANDOFF_TOOL, type TurnHost, type TurnRequest } from '../agent.ts';
import { scriptOf } from './actions.ts';
import { formOf } from './elicitation.ts';
import type { Requests, ServerRequest } from './protocol.ts';

export interface RequestContext {
  turn: TurnRequest;
  host: TurnHost;
  cwd: string;
  /** Fires when Codex no longer wants the answer. */
  signal: AbortSignal;
  /** The turn's tool calls, by item id. */
  actions: ReadonlyMap<string, Action>;
  /** Gives the model a note that the user does not see. */
  tellModel(text: string): Promise<unknown>;
}

/** Answers one of Codex's requests. Undefined refuses it. */
export async function answerRequest(request: ServerRequest, context: RequestContext): Promise<object | undefined> {
  const { host, signal } = context;
  switch (request.method) {
    case 'item/commandExecution/requestApproval': {
      const { command, commandActions, cwd, reason } = request.params;
      if (!command) return approve({ kind: 'other', name: 'exec_command', detail: reason ?? '' }, context);
      // The same words do something else in another folder.
      const move = cwd && cwd !== context.cwd ? `cd ${JSON.stringify(cwd)} && ` : '';
      const script = move + scriptOf(command, commandActions ?? []);
      return approve({ kind: 'command', command: script, reason: reason ?? undefined }, context);
    }
    case 'item/fileChange/requestApproval': {
      const action = context.actions.get(request.params.itemId);
      return action ? approve(action, context) : refuse(request.method, host);
    }
    case 'item/tool/requestUserInput': {
      const { questions } = request.params;
      const asked = questions.map(({ header, question, options, isSecret }) => ({
        header,
        text: question,
        options: options ?? [],
        secret: isSecret,
      }));
      const answers = (await host.ask(asked, signal)) ?? [];
      return { answers: Object.fromEntries(questions.map(({ id }, index) => [id, { answers: answers[index] ?? [] }])) };
    }
    case 'item/tool/call': {
      if (request.params.tool !== HANDOFF_TOOL.name) return refuse(request.params.tool, host);
      const { accepted, message } = await host.handoff(request.params.arguments);
      return { success: accepted, contentItems: [{ type: 'inputText', text: message }] };
    }
    case 'mcpServer/elicitation/request':
      return elicit(request.params, context);
    default:
      return refuse((request as { method: string }).method, host);
  }
}

/** Never `acceptForSession`: that grant would also hold for a later role that may not write. */
async function approve(action: Action, context: RequestContext): Promise<object> {
  return { decision: (await isAllowed(action, context)) ? 'accept' : 'decline' };
}

async function isAllowed(action: Action, context: RequestContext): Promise<boolean> {
  const { turn, host, signal } = context;
  const decision = await host.authorize(action, signal);
  if (!decision.allowed) {
    // A refusal has no room for a reason: the model would only read "rejected by user".
    if (!signal.aborted) await context.tellModel(`That action was refused: ${decision.reason}`);
    return false;
  }
  await turn.checkpoint;
  if (signal.aborted) return false;
  // An approved patch still runs in the sandbox, where it can write its files but not create their folders.
  const folders = action.kind === 'edit' ? action.files.map(({ path }) => dirname(path)) : [];
  await Promise.allSettled(folders.map((folder) => mkdir(folder, { recursive: true })));
  return true;
}

async function elicit(
  { serverName, mode, message = '', requestedSchema, _meta }: Requests['mcpServer/elicitation/request'],
  context: RequestContext,
): Promise<object | undefined> {
  if (mode !== 'form') return refuse(`mcpServer/elicitation/request: ${mode}`, context.host);
  const form = formOf(serverName, message, requestedSchema);
  if (form.questions.length > 0) {
    const answers = await context.host.ask(form.questions, context.signal);
    return answers ? { action: 'accept', content: form.contentOf(answers) } : { action: 'decline' };
  }
  // A form with no fields is a yes or a no, which is also how Codex asks leave to call an MCP tool.
  const input = (_meta as { tool_params?: unknown } | null)?.tool_params;
  const detail = input ? `${message}\n${JSON.stringify(input)}` : message;
  const allowed = await isAllowed({ kind: 'other', name: serverName, detail }, context);
  return allowed ? { action: 'accept', content: {} } : { action: 'decline' };
}

function refuse(kind: string, host: TurnHost): undefined {
  host.emit({ type: 'notice', notice: { code: 'unknownRequest', agent: agentName(CODEX), kind } });
  return undefined;
}
