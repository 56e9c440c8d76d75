import type { AgentId } from './agents.ts';
import type { Handoff } from './flow.ts';
import type { Notice } from './notices/notice.ts';
import type { Action, Answers, Failure, Question } from './turns.ts';

export interface Attachment {
  id: string;
  name: string;
  mediaType: string;
  bytes: number;
}

/** A role as it was then: it may be renamed or deleted later. */
export interface RoleLabel {
  id: string;
  name: string;
}

export type EntryBody =
  /** `isReview`: it carries the user's comments on lines of a diff. */
  | { kind: 'user'; text: string; attachments?: Attachment[]; isReview?: boolean }
  /** Heads everything that one turn produces. `answeredBy` is the id of the model that really answered. */
  | {
      kind: 'turn';
      turnId: string;
      role: RoleLabel;
      agent: AgentId;
      model: string;
      effort: string;
      answeredBy?: string;
    }
  /** `open` while deltas may still come. */
  | { kind: 'text' | 'thinking'; text: string; open?: boolean }
  /** Paths inside the project are relative to it, here and in a permission. */
  | { kind: 'tool'; action: Action; status: 'running' | 'done' | 'failed' | 'interrupted'; output?: string }
  /** `expired`: the turn ended, or the agent withdrew the request, before an answer. */
  | {
      kind: 'permission';
      action: Action;
      /** Whether «always in this chat» is on offer. A restricted role asks every time. */
      canRemember: boolean;
      status: 'pending' | 'allowed' | 'denied' | 'expired';
    }
  | { kind: 'question'; questions: Question[]; status: 'pending' | 'answered' | 'expired'; answers?: Answers }
  /**
   * The divider before a turn by another role or agent. `note` is its sentence, `warnings` go under it, and `packet`
   * is the unseen briefing, exactly as it was sent.
   */
  | { kind: 'relay'; role: RoleLabel; note: Notice; warnings: Notice[]; packet: string }
  /** A role ended its step. `document` is relative to the project. */
  | { kind: 'handoff'; role: RoleLabel; summary: string; outcome: Handoff['outcome']; document?: string }
  /** `failed`: this is why the chat stopped. */
  | { kind: 'notice'; notice: Notice; tone: 'info' | 'warning'; failed?: boolean }
  /** One of Relevo's slash commands, with its answer a line at a time. */
  | { kind: 'command'; text: string; lines: Notice[]; failed?: boolean }
  /** A turn failed. `headline` says what happened and what to do; `failure.detail` has the agent's own words. */
  | {
      kind: 'failure';
      headline: Notice;
      failure: Failure;
      role: RoleLabel;
      agent: AgentId;
      /** For a refused model: what «Usar {alternativa}» sets in the role's row for `agent`. */
      alternative?: { id: string; name: string };
      /** For a usage limit: a ready agent that could go on. */
      otherAgent?: AgentId;
    }
  /** The project's check command, run by Relevo itself. */
  | { kind: 'check'; command: string; status: 'running' | 'passed' | 'failed' | 'interrupted'; output: string }
  /** Ends a turn that changed files. */
  | {
      kind: 'changes';
      turnId: string;
      files: number;
      added: number;
      removed: number;
      flagged: string[];
      undone?: boolean;
      /** The undo left some of the turn's changes. */
      partly?: boolean;
    }
  /** The closing card. */
  | {
      kind: 'sprint';
      goal?: string;
      folder?: string;
      steps: { role: RoleLabel; summary: string }[];
      documents: string[];
      reworks: number;
      tokens: number;
      milliseconds: number;
    };

/** `seq` grows within a chat, with gaps where an entry was removed. */
export type Entry = EntryBody & { seq: number; at: number };

export type EntryOf<Kind extends Entry['kind']> = Entry & { kind: Kind };

export interface Page {
  entries: Entry[];
  hasEarlier: boolean;
  hasLater: boolean;
}
