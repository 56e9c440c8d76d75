import type { Notice } from './notices/notice.ts';

export const PERMISSION_MODES = ['ask', 'edits', 'all'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export interface FileEdit {
  /** Absolute. A move lists both its ends. */
  path: string;
  /** Unified diff lines: `@@`, `+`, `-` or a space first, with no file header. */
  diff: string;
}

/** What a tool call does, in terms that every agent shares. */
export type Action =
  | { kind: 'read'; path: string }
  | { kind: 'search'; query: string; path?: string }
  | { kind: 'edit'; files: FileEdit[] }
  | { kind: 'command'; command: string; reason?: string }
  | { kind: 'web'; target: string }
  /** Touches nothing by itself: a to-do list, a skill being loaded, a subagent whose own calls are judged in turn. */
  | { kind: 'internal'; name: string; detail: string }
  /** An MCP tool, or anything else whose effects we cannot tell. */
  | { kind: 'other'; name: string; detail: string };

export interface Question {
  header?: string;
  text: string;
  options: { label: string; description?: string }[];
  multiple?: boolean;
  secret?: boolean;
}

/** For each question in order, the labels chosen or the text typed. */
export type Answers = string[][];

export type FailureKind =
  /** The account may not use this model. Never a limit, a login or an outage. */
  | 'model-refused'
  | 'usage-limit'
  | 'signed-out'
  | 'outage'
  | 'context-overflow'
  /** The session to resume is gone, and nothing was sent. */
  | 'session-lost'
  /** The agent's process did not start, or died. */
  | 'crashed'
  | 'other';

export interface Failure {
  kind: FailureKind;
  /** The agent's or the server's own words. */
  detail: string;
  /** The cause in ours, where we can say more than the kind does. */
  notice?: Notice;
  /** When a usage limit ends, in milliseconds since the epoch. */
  resetsAt?: number;
}

/** What a running turn is waiting for, when that is not the model. */
export type Activity =
  | { kind: 'retrying'; attempt: number; detail: string }
  | { kind: 'compacting' }
  | { kind: 'loading-model' }
  | { kind: 'checking'; command: string };
