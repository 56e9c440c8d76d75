import { reworkStep } from '#shared/flow.ts';
import type { Role } from '#shared/teams.ts';
import { DOCUMENTATION_FOLDER, HANDOVERS_FOLDER, documentsIn } from '../projects/documents.ts';
import { ASIDE_ROLE, roleById, stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';

export interface Assignment {
  role: Role;
  /** Whether the flow is at this role's step, so that it may hand off. */
  hasTheStep: boolean;
  document?: string;
  /** Those of the role's skills that its agent has. */
  skills: string[];
}

const LANGUAGE =
  "Write replies and documents in the user's language. If you have seen no message from the user, use the language of the sprint's goal.";

/** What a role is told, unseen, on every turn. */
export function instructionsFor(chat: Chat, assignment: Assignment): string {
  const { role, skills } = assignment;
  const { name, config } = chat.project;
  const identity = role === ASIDE_ROLE ? 'an assistant' : `the ${role.name}`;
  return [
    `You are ${identity} on the software project "${name}", in Relevo, where a team of roles works in one chat. ` +
      'These instructions replace those of any role that you had earlier in this conversation.',
    config.settings.description && `The project: ${config.settings.description}`,
    role.instructions,
    ...(chat.isAside ? [ASIDE] : [limitsOf(assignment), stepOf(chat, assignment)]),
    skills.length > 0 && `Use these skills where they apply: ${skills.join(', ')}.`,
    backgroundOf(chat),
    chat.state.worktree && !chat.isAside && WORKTREE,
    LANGUAGE,
  ]
    .filter(Boolean)
    .join('\n\n');
}

const WORKTREE =
  'You work in a Git worktree, which began without the files that Git ignores: installed dependencies, build output ' +
  'and .env files. If a build, a test or the check command fails for want of them, install the dependencies here, ' +
  'and ask the user for anything that you cannot make.';

const ASIDE =
  'This is a side conversation, beside the main chat. Answer the user here. You can read the project, but you cannot ' +
  'write files or documents, run commands that change anything, or hand off. The main chat will not see what you say.';

function limitsOf({ role, document }: Assignment): string {
  const own =
    document &&
    `Your document is ${document}, relative to the project. Writing it needs no permission, and creates its folder.`;
  const others = {
    all: undefined,
    documents:
      'You may write only Markdown files under docs/, with your tool for editing files and never through the shell.',
    none: document ? 'You may write no other file.' : 'You may not write any file.',
  }[role.writes];
  return [own, others].filter(Boolean).join(' ');
}

function stepOf(chat: Chat, { hasTheStep, document }: Assignment): string {
  const { flow } = chat;
  const { team } = chat.project.config;
  const order = `The team works in this order: ${team.steps.map((step) => roleById(chat, step.role)?.name).join(' → ')}.`;
  if (!hasTheStep) {
    return `${order} The work is now with ${stepRole(chat).name}, and the user is consulting you on the side. Answer, and do not call handoff.`;
  }
  const back = reworkStep(team, flow.step);
  return [
    order,
    'A greeting or a question just gets an answer: write nothing and do not hand off.',
    `When your step is complete${document ? ' and your document is written' : ''}, tell the user the result in a few lines and call the handoff tool. Words alone do not pass the work on.`,
    team.steps[flow.step]?.gate &&
      'The user then approves your work or asks for changes. After making changes, call handoff again.',
    back !== undefined &&
      `To send the work back to ${stepRole(chat, back).name}, call handoff with outcome "rework" and your findings as the summary.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function backgroundOf({ project, workspace }: Chat): string {
  const documentation = documentsIn(workspace.cwd, DOCUMENTATION_FOLDER).map(({ path }) => path);
  const handovers = documentsIn(workspace.cwd, HANDOVERS_FOLDER).map(({ path }) => path);
  const handover = handovers.toSorted().at(-1);
  return [
    documentation.length > 0 &&
      `The project is documented in ${documentation.join(', ')}. Read what bears on your work.`,
    handover?.endsWith(`-to-${project.config.team.id}.md`) &&
      `The previous team left a handover in ${handover}. Start from it.`,
  ]
    .filter(Boolean)
    .join(' ');
}
