import { z } from 'zod';
import type { Notice } from '../notices/notice.ts';
import type { Route } from '../routing/route.ts';
import { agent, call, chatId, choiceChange, projectId, type TextFile } from './procedure.ts';

const role = z.string();

/** Every change is saved at once and reaches the next turn. The result shows in `ChatView.routes`. */
export const routing = {
  /** What a chat, or else a new chat of the project, would use. */
  effective: call({ projectId, chatId: chatId.optional() }).returns<
    (Route & { name: string; answeredBy?: string })[]
  >(),
  /** `null` is «Proyecto». */
  setAgent: call({ projectId, role, agent: agent.nullable() }),
  /** All of a row at once, or nothing of it. The model and the effort are for the agent that the role ends up with. */
  setRow: call({ projectId, role, agent: agent.nullish(), ...choiceChange }),
  /** The role's model and effort for that agent. An effort alone is checked against the model that it has in `chatId`. */
  setChoice: call({ projectId, chatId: chatId.optional(), role, agent, ...choiceChange }),
  /** «Proponer». Returns a notice for each alternative that the plan forced. */
  propose: call({ chatId }).returns<Notice[]>(),
  /** «Todo por defecto»: clears the team's rows and takes the profile off this chat. */
  reset: call({ chatId }),
  /** By role, the warning for skills that its agent lacks. */
  skillWarnings: call({ chatId }).returns<Record<string, Notice>>(),
};

const name = z.string().trim().min(1).max(100);
const profileRoute = z.object({ agent: agent.optional(), model: z.string().optional(), effort: z.string().optional() });

export const profiles = {
  /** Creates one, or changes or renames the one called `replaces`. Duplicating is saving under a new name. */
  save: call({
    profile: z.object({ name, orchestrator: profileRoute.optional(), roles: z.record(z.string(), profileRoute) }),
    replaces: name.optional(),
  }),
  /** A new profile with the routes that this chat has now. */
  saveFromChat: call({ chatId, name }),
  remove: call({ name }),
  /** The globally active profile. */
  activate: call({ name: name.nullable() }),
  pin: call({ projectId, name: name.nullable() }),
  /**
   * Binds a snapshot to the chat, whole or not at all; `null` lets the pinned or active profile apply again. If rows of
   * the table would override it and `rows` is absent, nothing is applied and those roles are returned.
   */
  apply: call({ chatId, name: name.nullable(), rows: z.enum(['clear', 'keep']).optional() }).returns<{
    overriddenBy: string[];
  }>(),
  /** `name` is for files that carry none. `skipped` names every entry that could not be used. */
  import: call({ fileName: z.string(), text: z.string(), name: name.optional() }).returns<{
    imported: string[];
    skipped: Notice[];
  }>(),
  export: call({ name }).returns<TextFile>(),
};
