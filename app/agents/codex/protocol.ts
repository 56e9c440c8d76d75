/**
 * The part of `codex app-server`'s protocol that Relevo uses. Codex ignores a parameter that it does not know, so
 * protocol.test.ts checks every name here against the types that the real program generates.
 */

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

export interface Model {
  model: string;
  displayName: string;
  isDefault: boolean;
  defaultReasoningEffort: string;
  supportedReasoningEfforts: { reasoningEffort: string }[];
  inputModalities: string[];
}

export type Account = { type: 'chatgpt'; planType: string } | { type: 'apiKey' | 'amazonBedrock' | 'gcp' };

export type RateLimits = Record<
  'primary' | 'secondary',
  { usedPercent: number; windowDurationMins: number | null; resetsAt: number | null } | null
>;

export interface TokenCount {
  totalTokens: number;
  /** Includes the two cache figures. */
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteInputTokens: number;
  outputTokens: number;
}

export interface TurnError {
  message: string;
  /** A name, or `{ name: { httpStatusCode } }`. The set is open. */
  codexErrorInfo: string | Record<string, unknown> | null;
  additionalDetails: string | null;
}

export interface Turn {
  id: string;
  status: string;
  error: TurnError | null;
}

export interface FileChange {
  path: string;
  kind: { type: 'add' | 'delete' } | { type: 'update'; move_path: string | null };
  diff: string;
}

export type CommandAction = { command: string } & (
  | { type: 'read'; path: string }
  | { type: 'search'; query: string | null; path: string | null }
  | { type: 'listFiles' | 'unknown' }
);

export interface AsyncQuestion {
  title: string;
  options: string[] | null;
}

/** Items of other types arrive too, and are ignored. */
export type Item = { id: string } & (
  | { type: 'userMessage' | 'contextCompaction' }
  | { type: 'agentMessage'; text: string; questions: AsyncQuestion[] | null }
  | { type: 'reasoning'; summary: string[] }
  | {
      type: 'commandExecution';
      command: string;
      commandActions: CommandAction[];
      status: string;
      aggregatedOutput: string | null;
    }
  | { type: 'fileChange'; changes: FileChange[]; status: string }
  | {
      type: 'mcpToolCall';
      server: string;
      tool: string;
      arguments: unknown;
      status: string;
      result: { content: unknown[] } | null;
      error: { message: string } | null;
    }
  | { type: 'webSearch'; query: string }
  | { type: 'imageView'; path: string }
);

export type Input =
  | { type: 'text'; text: string }
  | { type: 'localImage'; path: string }
  | { type: 'skill'; name: string; path: string };

export type HiddenContext = Record<string, { kind: 'application'; value: string }>;

interface Pinned {
  model: string;
  serviceTier: null;
  approvalPolicy: 'on-request';
  approvalsReviewer: 'user';
}

export interface ThreadSettings extends Pinned {
  modelProvider: string;
  cwd: string;
  sandbox: 'read-only';
  developerInstructions: string;
  config: Record<string, Json>;
}

export interface TurnPermissions {
  sandboxPolicy?: { type: 'readOnly' | 'workspaceWrite' | 'dangerFullAccess' };
  permissions?: string;
}

export interface TurnSettings extends Pinned, TurnPermissions {
  effort?: string;
  collaborationMode?: {
    mode: 'default';
    settings: { model: string; reasoning_effort: null; developer_instructions: null };
  };
  summary: 'auto' | 'none';
  additionalContext: HiddenContext;
}

type OfThread<Fields = unknown> = { threadId: string } & Fields;
type OfItem<Fields = unknown> = OfThread<{ itemId: string } & Fields>;

/** What we ask of Codex: parameters and result. */
export interface Calls {
  initialize: [
    { clientInfo: { name: string; title: string; version: string }; capabilities: { experimentalApi: true } },
    { userAgent: string; codexHome: string },
  ];
  'config/read': [{ includeLayers: true }, { layers: { name: { type: string }; config: unknown }[] | null }];
  'account/read': [object, { account: Account | null; requiresOpenaiAuth: boolean }];
  getAuthStatus: [object, { authMethod: string | null }];
  'account/rateLimits/read': [undefined, { rateLimits: RateLimits }];
  'model/list': [{ cursor: string | null }, { data: Model[]; nextCursor: string | null }];
  'skills/list': [
    { cwds: string[]; forceReload: true },
    { data: { skills: { name: string; description: string; path: string; enabled: boolean }[] }[] },
  ];
  'thread/start': [
    ThreadSettings & {
      ephemeral: boolean;
      dynamicTools: { type: 'function'; name: string; description: string; inputSchema: Json }[];
    },
    { thread: { id: string } },
  ];
  'thread/resume': [OfThread<ThreadSettings & { excludeTurns: true }>, { thread: { id: string } }];
  'thread/settings/update': [OfThread<TurnPermissions>, unknown];
  'thread/inject_items': [OfThread<{ items: Json[] }>, unknown];
  'thread/revert': [OfThread<{ beforeTurnId: string }>, unknown];
  'thread/backgroundTerminals/clean': [OfThread, unknown];
  'turn/start': [OfThread<TurnSettings & { input: Input[] }>, { turn: { id: string } }];
  'turn/steer': [OfThread<{ expectedTurnId: string; input: Input[] }>, unknown];
  'turn/interrupt': [OfThread<{ turnId: string }>, unknown];
}

export interface Notifications {
  'turn/started': OfThread<{ turn: Turn }>;
  'turn/completed': OfThread<{ turn: Turn }>;
  'item/started': OfThread<{ turnId: string; item: Item }>;
  'item/completed': OfThread<{ turnId: string; item: Item }>;
  'item/agentMessage/delta': OfItem<{ delta: string }>;
  'item/reasoning/summaryTextDelta': OfItem<{ delta: string; summaryIndex: number }>;
  'thread/tokenUsage/updated': OfThread<{
    turnId: string;
    tokenUsage: { total: TokenCount; last: TokenCount; modelContextWindow: number | null };
  }>;
  'account/rateLimits/updated': { rateLimits: RateLimits };
  'model/rerouted': OfThread<{ toModel: string }>;
  'mcpServer/startupStatus/updated': { name: string; status: string };
  'serverRequest/resolved': OfThread<{ requestId: RequestId }>;
  error: OfThread<{ error: TurnError; willRetry: boolean }>;
}

/** What Codex asks of us. */
export interface Requests {
  'item/commandExecution/requestApproval': OfItem<{
    command?: string | null;
    cwd?: string | null;
    commandActions?: CommandAction[] | null;
    reason?: string | null;
  }>;
  'item/fileChange/requestApproval': OfItem;
  'item/tool/requestUserInput': OfThread<{
    questions: {
      id: string;
      header: string;
      question: string;
      isSecret: boolean;
      options: { label: string; description: string }[] | null;
    }[];
  }>;
  'item/tool/call': OfThread<{ tool: string; arguments: unknown }>;
  'mcpServer/elicitation/request': OfThread<{
    serverName: string;
    mode: string;
    message?: string;
    requestedSchema?: unknown;
    _meta: unknown;
  }>;
}

export type RequestId = number | string;

type MessageOf<Table> = { [Method in keyof Table]: { method: Method; params: Table[Method] } }[keyof Table];

/** Other methods arrive too, so a switch over these needs a default. */
export type Notification = MessageOf<Notifications>;
export type ServerRequest = MessageOf<Requests> & { id: RequestId };
