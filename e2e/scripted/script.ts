import type { IncomingHttpHeaders } from 'node:http';
import type { Question } from '#shared/turns.ts';

/** One thing that a model does, in terms that every dialect turns into its agent's own tools. */
export type Move =
  | { say: string }
  | { think: string }
  /** Paths are absolute. */
  | { write: string; content: string }
  /** `from` and `to` are whole lines. Claude Code wants the file read first. */
  | { edit: string; from: string; to: string }
  | { read: string }
  /** `writes` makes Codex ask to leave a read-only sandbox, as a real model does. */
  | { run: string; writes?: boolean }
  | { ask: Question[] }
  | { handoff: Record<string, unknown> }
  /** A tool of that one agent, by name. */
  | { tool: string; input: unknown };

export interface Stream {
  moves: Move[];
  /** Awaited before each delta, to pace or hold the stream. */
  pace?: (deltaIndex: number) => Promise<unknown> | void;
  /** Characters per delta. The default is a word. */
  deltaSize?: number;
  /** After the first delta of the last move, drop the connection or go silent. */
  cut?: 'drop' | 'hang';
  usage?: { input: number; output: number; cacheRead?: number };
  /** Answer as this model instead of the one requested. */
  model?: string;
}

export type Refusal = 'model-refused' | 'usage-limit' | 'signed-out' | 'outage' | 'context-overflow';

export interface RawReply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export type Reply = string | Move[] | Stream | { refuse: Refusal } | RawReply;

export interface ModelRequest {
  /** `performance.timeOrigin + performance.now()` on arrival. */
  at: number;
  /** Only a `turn` consumes the script. */
  kind: 'turn' | 'subagent' | 'compaction' | 'probe';
  model: string;
  effort: string | undefined;
  /** All the text of the request, unescaped: instructions, history and tool results. */
  text: string;
  /** The part of `text` that follows the model's last output. */
  latest: string;
  toolResults: string[];
  imageCount: number;
  headers: IncomingHttpHeaders;
  body: unknown;
}

export type Responder = (request: ModelRequest) => Reply | Promise<Reply>;
