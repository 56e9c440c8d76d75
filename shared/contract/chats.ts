import { z } from 'zod';
import type { Skill } from '../agents.ts';
import { LANGUAGES } from '../messages/catalog.ts';
import type { Attachment, Page } from '../transcript.ts';
import { PERMISSION_MODES } from '../turns.ts';
import type { ChatEvent, DocumentInfo, SearchHit } from '../views.ts';
import { agent, call, chatId, choiceChange, projectId, type TextFile } from './procedure.ts';

const seq = z.int();
const attachment = z.object({ id: z.uuid(), name: z.string(), mediaType: z.string(), bytes: z.int() });

export const chats = {
  /** A snapshot, then batches of events in order. */
  watch: call({ chatId }).returns<AsyncIteratorObject<ChatEvent[]>>(),
  page: call({ chatId, from: z.enum(['before', 'after', 'around']), seq }).returns<Page>(),
  /** Reuses the project's empty chat, if it has one, unless `reuse` is false. */
  create: call({ projectId, worktree: z.boolean().optional(), reuse: z.boolean().default(true) }).returns<{
    chatId: string;
  }>(),
  /** The chat's «Aparte», which is a chat like any other in this contract. `restart` replaces it with an empty one. */
  openAside: call({ chatId, restart: z.boolean().optional() }).returns<{ chatId: string }>(),
  update: call({
    chatId,
    title: z.string().trim().min(1).max(200).optional(),
    archived: z.boolean().optional(),
    /** «Agente del chat». */
    agent: agent.optional(),
    topBar: z.object({ agent, ...choiceChange }).optional(),
    /** The project does not remember this agent and top bar for new chats. */
    thisChatOnly: z.boolean().optional(),
    mode: z.enum(PERMISSION_MODES).optional(),
    unattended: z.boolean().optional(),
    budget: z.int().positive().nullish(),
    /** Who the next messages go to. `null` is the flow's role, or in «Aparte» the model. */
    talkTo: z.string().nullish(),
    /** Go on by itself at this time, after a usage limit. */
    resumeAt: z.number().nullish(),
  }),
  remove: call({ chatId }),
  export: call({ chatId, language: z.enum(LANGUAGES).optional() }).returns<TextFile>(),
  /** Across all chats, ignoring case and accents, newest first. */
  search: call({ query: z.string().max(500) }).returns<SearchHit[]>(),
};

export const composer = {
  /** The user has begun to type: start the agent now. */
  warm: call({ chatId }),
  saveDraft: call({ chatId, text: z.string(), attachments: z.array(attachment).optional() }),
  /** Resolves once the message is stored, or queued behind a running turn. If it rejects, nothing was sent. */
  send: call({ chatId, text: z.string(), attachments: z.array(attachment).optional(), role: z.string().optional() }),
  /** `null` withdraws it. */
  editQueued: call({ chatId, id: z.string(), text: z.string().nullable() }),
  stop: call({ chatId }),
  attach: call({ chatId, name: z.string(), mediaType: z.string(), base64: z.string() }).returns<Attachment>(),
  readAttachment: call({ chatId, id: z.uuid() }).returns<{ base64: string }>(),
  completePath: call({ chatId, query: z.string().max(500) }).returns<string[]>(),
  /** Those of the active role's agent. `/name` in a message invokes one. */
  skills: call({ chatId }).returns<Skill[]>(),
  answerPermission: call({ chatId, seq, answer: z.enum(['allow', 'always', 'deny']), feedback: z.string().optional() }),
  /** `null` declines to answer. */
  answerQuestion: call({ chatId, seq, answers: z.array(z.array(z.string())).nullable() }),
};

export const flow = {
  /**
   * Answers `ChatView.prompt`. `proceed` approves a gate, starts a held role, accepts capped work as it is, goes past
   * the budget for this sprint, or approves and runs the check command. `decline` grants one more round of rework, or
   * goes on without the check. To ask for changes at a gate, send a message.
   */
  decide: call({ chatId, revision: z.int(), decision: z.enum(['proceed', 'decline']) }),
  /** «Pasar a {rol}», for a model that forgot `handoff`. The step's document must exist. */
  pass: call({ chatId, revision: z.int() }),
  /** Moves to a step, and leaves its role ready to start. */
  moveTo: call({ chatId, step: z.int().nonnegative() }),
  setGoal: call({ chatId, goal: z.string().trim().max(2000) }),
  /** Closes the sprint where it stands and starts the next. */
  finish: call({ chatId }),
  /** Has the role of the last turn take its work up again after a failure, on `agent` if one is given. */
  retry: call({ chatId, agent: agent.optional() }),
};

export const documents = {
  /** The documents of every sprint and the project's own, now and after each change on disk. */
  watch: call({ chatId }).returns<AsyncIteratorObject<DocumentInfo[]>>(),
  read: call({ chatId, path: z.string() }).returns<string>(),
  /** Any file of the project. */
  openInEditor: call({ chatId, path: z.string() }),
};
