import { agentNamed, type AgentId, type ContextWindow } from '#shared/agents.ts';
import type { LineComment } from '#shared/changes.ts';
import { startFlow, type Flow } from '#shared/flow.ts';
import type { Profile } from '#shared/profiles.ts';
import { withOrchestrator } from '#shared/routing/orchestrator.ts';
import type { Choice } from '#shared/routing/route.ts';
import type { Attachment } from '#shared/transcript.ts';
import type { PermissionMode } from '#shared/turns.ts';
import type { QueuedMessage } from '#shared/views.ts';
import type { Worktree } from '../git/worktrees.ts';
import type { Project } from '../projects/project.ts';
import type { Services } from '../services.ts';

/** One agent's conversation within a chat. */
export interface Conversation {
  agent: AgentId;
  resume?: string;
  context?: { model: string; used: number; window: ContextWindow };
  /** In «Aparte»: the last entry of the main chat that it was shown. */
  seenUpTo?: number;
}

/** A row's `state`, stored as JSON after every change. */
export interface ChatState {
  agent: AgentId;
  topBar: Record<AgentId, Choice>;
  mode: PermissionMode;
  unattended: boolean;
  /** A snapshot. `null` keeps the pinned and the active profile off too. */
  profile?: Profile | null;
  talkTo?: string;
  worktree?: Worktree;
  budget?: number;
  /** The sprint in which the user chose to go past the budget. */
  budgetWaivedIn?: number;

  flow: Flow;
  /** The sprint's first message, which stands in for a goal that nobody states. */
  opening?: string;
  /** The folder that the role was last told of, while no document had made it. */
  namedFolder?: string;
  goalEdited?: boolean;
  /** A step that changed code and has handed off, whose check command has not run. */
  uncheckedStep?: number;
  /** For the next role's packet. */
  checkResult?: string;

  /** The attachments in the composer. Its text has a column of its own, which changes too often to be here. */
  attached?: Attachment[];
  queue: QueuedMessage[];
  conversations: Record<string, Conversation>;
  /** The last turn that reached a model. */
  last?: { role: string; roleName: string; agent: AgentId; conversation: string; message: string };
  /** The last turn, from its start until it ends well. Without `message` the model had it, and a retry only asks it to go on. */
  failed?: { role: string; message?: { text: string; attachments: Attachment[] } };
  answeredBy: Record<string, string>;
  /** What the user allowed «always in this chat». */
  allowed: string[];
  /** Comments on lines of a diff that have not been sent. */
  comments?: LineComment[];
  /** What the agents cannot know, such as an undo, with the conversations that have been told. */
  notes: { text: string; told: string[] }[];
}

export function newChatState(services: Services, project: Project): ChatState {
  return {
    ...withOrchestrator(projectTopBar(services, project), services.profiles.active?.orchestrator),
    mode: 'ask',
    unattended: false,
    flow: startFlow(project.config.team),
    queue: [],
    conversations: {},
    answeredBy: {},
    allowed: [],
    notes: [],
  };
}

/** The agent and the top bar that the project remembers, before any profile. */
export function projectTopBar({ agents }: Services, { state, config }: Project): Pick<ChatState, 'agent' | 'topBar'> {
  return { agent: state.agent ?? agentNamed(config.settings.agent, agents.list()), topBar: state.topBar };
}
