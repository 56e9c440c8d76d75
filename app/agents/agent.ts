import { z } from 'zod';
import type { AgentId, AgentStatus, ContextWindow, ModelInfo, Skill, TokenUsage, UsageWindow } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { Action, Activity, Answers, Failure, PermissionMode, Question } from '#shared/turns.ts';

/** What every adapter is built with. Adapters never read `process.env`, so a test controls all that they see. */
export interface AgentEnvironment {
  env: NodeJS.ProcessEnv;
  /** Relevo's data folder. It is also where an agent runs when no project is involved. */
  home: string;
  log: (line: string) => void;
}

export interface Workspace {
  cwd: string;
  /** Whether the folder's own agent configuration (hooks, MCP servers, base URLs) may load. */
  trusted: boolean;
}

export interface ModelSelection {
  model: ModelInfo;
  /** One of the model's levels, or `auto`. */
  effort: string;
}

export interface Agent {
  readonly id: AgentId;
  /** Reads installation, account and models afresh. Makes no model request, leaves no process and never rejects. */
  inspect(): Promise<AgentStatus>;
  skills(workspace: Workspace): Promise<Skill[]>;
  /** Starts the session's process at once, so that it is ready when the first turn comes. Makes no model request. */
  open(options: SessionOptions): AgentSession;
}

export interface SessionOptions extends Workspace {
  /** The latest result of `inspect`. Nothing in the session may reach a model that is unavailable in it. */
  status: AgentStatus;
  /** What the first turn will probably use. */
  selection: ModelSelection;
  /** The last `resume` event of the conversation to go on with. */
  resume?: string;
  /** A one-off job, which leaves nothing in the agent's history. */
  ephemeral?: boolean;
}

export interface AgentSession {
  /** False once the process has ended or must be replaced. The caller then opens another with `resume`. */
  readonly usable: boolean;
  /** Does ahead of time, while the user types, whatever a turn that is set like this would otherwise wait for. */
  prepare(selection: ModelSelection, restricted?: boolean): void;
  /** One turn at a time. Never rejects, and emits nothing once it has settled. */
  run(turn: TurnRequest, host: TurnHost): Promise<TurnOutcome>;
  /** Ends the process and every command that it started. */
  close(): Promise<void>;
}

export interface TurnRequest extends ModelSelection {
  /** Who the role is. Unseen, replaces the previous turn's, and outlives compaction. */
  instructions: string;
  /** Unseen material for this turn alone, such as a handoff packet. It reaches the model whole and unchanged. */
  briefing?: string;
  /** Always literal: a leading slash is never one of the agent's commands. */
  text: string;
  /** An installed skill to invoke, with `text` as its argument. */
  skill?: string;
  images: { path: string; mediaType: string }[];
  /** Holds the files that the user attached to this chat, which a briefing may name by their paths. */
  attachmentsFolder?: string;
  mode: PermissionMode;
  /** The role may not edit freely: whatever the mode, every write and every command that could write goes to the host. */
  restricted: boolean;
  /** Nothing may change a file before this settles, because the turn's checkpoint is being taken. Never rejects. */
  checkpoint: PromiseLike<unknown>;
  /** Stop. It can fire at any moment, also before the agent has started. */
  signal: AbortSignal;
}

/** `default`: Relevo has no rule for this action, so the agent's own rules decide whether to ask. */
export type Ruling = { verdict: 'allow' | 'ask' | 'default' } | { verdict: 'deny'; reason: string };

/** `reason` is for the model. What the user allows for good is the host's to remember, never the agent's. */
export type Decision = { allowed: true } | { allowed: false; reason: string };

/** The core's side of a turn. A `signal` withdraws the card when the agent no longer wants the answer. */
export interface TurnHost {
  emit(event: AgentEvent): void;
  /** What the role's limits and the mode say of an action, without asking the user. */
  rule(action: Action): Ruling;
  /** Applies `rule`, and asks the user unless it allows or denies. */
  authorize(action: Action, signal?: AbortSignal): Promise<Decision>;
  /** An agent that can stop before every tool awaits this, so that what the user changed until then stays the user's. */
  beforeTool?(id: string, action: Action): Promise<void>;
  /** In this turn a tool may start without `authorize` or `beforeTool`, so the host must keep an eye on the folder. */
  toolsWillNotWait?(): void;
  /** Undefined when nobody answers. */
  ask(questions: Question[], signal?: AbortSignal): Promise<Answers | undefined>;
  /** The model called `handoff`. The host validates the input; `message` is the tool's result. */
  handoff(input: unknown): Promise<{ accepted: boolean; message: string }>;
}

/** An `id` is unique within its turn. The host closes whatever is still open when the turn ends. */
export type AgentEvent =
  | { type: 'text' | 'thinking'; id: string; delta: string }
  /** The agent abandoned this text or thinking, and its retry will say it anew. */
  | { type: 'retract'; id: string }
  /** Not for `handoff` or questions, which have their own cards. */
  | { type: 'tool-start'; id: string; action: Action }
  | { type: 'tool-end'; id: string; output: string; failed: boolean }
  /** What to pass as `resume`. Sent as soon as it would work, so that a kill mid-turn loses no conversation. */
  | { type: 'resume'; token: string }
  /** The id of the model that is answering. If it is not the one requested, a `modelDiffers` notice goes with it. */
  | { type: 'model'; id: string }
  /** What was spent since the last such event, never a running total. */
  | { type: 'usage'; usage: TokenUsage }
  /** How full the window was on the latest request. */
  | { type: 'context'; used: number; window: ContextWindow }
  | { type: 'usage-windows'; windows: UsageWindow[] }
  | { type: 'activity'; activity: Activity | undefined }
  | { type: 'notice'; notice: Notice };

export type TurnOutcome = { status: 'done' | 'stopped' } | { status: 'failed'; failure: Failure };

/** Codex fixes a thread's tools when it starts, so nothing here may name a role. */
export const HANDOFF_TOOL = {
  name: 'handoff',
  description:
    'Ends your step and passes the work to the next role. Call it once, as your last action, when your step is ' +
    'complete and its document is written. Do not call it to answer a greeting or a question.',
  input: z.object({
    summary: z
      .string()
      .trim()
      .min(1)
      .describe('What you did and what the next role must know. For rework: the findings.'),
    outcome: z.enum(['done', 'rework']).optional().describe('"rework" sends the work back. The default is "done".'),
    goal: z.string().optional().describe("The sprint's goal in one sentence. Only the first role sets it."),
  }),
};
