import { z } from 'zod';
import { rowsSchema } from '../routing/rows-schema.ts';
import { idSchema, roleSchema, teamSchema } from '../team-schemas.ts';
import type { Library, Role, Team } from '../teams.ts';
import { USAGE_GROUPS, type FolderReport, type ProjectView, type UsageRow } from '../views.ts';
import { agent, call, chatId, projectId, selection, type TextFile } from './procedure.ts';

export const projects = {
  /** The whole view, now and after each change. */
  watch: call({ projectId }).returns<AsyncIteratorObject<ProjectView>>(),
  get: call({ projectId }).returns<ProjectView>(),
  inspectFolder: call({ folder: z.string() }).returns<FolderReport>(),
  /** Creates or adopts the project in a folder. What is absent comes from its `.relevo/`, else from the defaults. */
  add: call({
    folder: z.string(),
    name: z.string().trim().max(200).optional(),
    description: z.string().max(20_000).optional(),
    team: z.string().optional(),
    agent: agent.optional(),
    rows: rowsSchema.optional(),
    trusted: z.boolean().optional(),
    gitInit: z.boolean().optional(),
  }).returns<{ projectId: string }>(),
  /** Setting `check` here also approves that exact command. `folder` points a moved project at its new place. */
  update: call({
    projectId,
    name: z.string().trim().min(1).max(200).optional(),
    description: z.string().max(20_000).optional(),
    trusted: z.boolean().optional(),
    check: z.string().trim().max(2000).nullish(),
    folder: z.string().optional(),
  }),
  /** Takes it off the list and deletes its chats. Nothing in the folder is touched. */
  remove: call({ projectId }),
  settleHeldChanges: call({ projectId, accept: z.boolean() }),
  /** Starts the job and returns. Its progress is `ProjectView.job`. */
  generateDocumentation: call({ projectId, selection }),
  /** With `handover` this starts a job, and the team changes once the document is written. */
  changeTeam: call({ projectId, team: idSchema, handover: selection.optional(), chatId: chatId.optional() }),
  /** Cancels a running job, or clears an ended one. */
  dismissJob: call({ projectId }),
};

const description = z.string().trim().min(1).max(20_000);

export const teams = {
  builtIn: call({}).returns<Library>(),
  /** `isNew` refuses an id that is taken, instead of replacing what has it. */
  saveRole: call({ projectId, role: roleSchema, isNew: z.boolean().optional() }),
  deleteRole: call({ projectId, id: idSchema }),
  saveTeam: call({ projectId, team: teamSchema, isNew: z.boolean().optional() }),
  deleteTeam: call({ projectId, id: idSchema }),
  /** A role is Markdown. A team is YAML, and carries its custom roles. */
  export: call({ projectId, kind: z.enum(['role', 'team']), id: idSchema }).returns<TextFile>(),
  /** Replaces nothing: what would clash gets a new id. */
  import: call({ projectId, name: z.string(), text: z.string() }).returns<{ kind: 'role' | 'team'; id: string }>(),
  /** Drafts are not saved. Abort the call to cancel one. */
  draftRole: call({ projectId, description, selection }).returns<Role>(),
  draftTeam: call({ projectId, description, selection }).returns<{ team: Team; newRoles: Role[] }>(),
};

export const usage = {
  /** Of one chat, or of the whole project. Turns and sprints come newest first, 200 at most. */
  report: call({ projectId, chatId: chatId.optional(), groupBy: z.enum(USAGE_GROUPS) }).returns<UsageRow[]>(),
  /** Every turn, as CSV. */
  export: call({ projectId, chatId: chatId.optional() }).returns<TextFile>(),
};
