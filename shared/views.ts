import type { AgentId, AgentStatus, ContextWindow, TokenUsage } from './agents.ts';
import type { Flow } from './flow.ts';
import type { Language } from './messages/catalog.ts';
import type { Notice } from './notices/notice.ts';
import type { Profile, ProfileSource, ProfileView } from './profiles.ts';
import type { ProviderView } from './providers.ts';
import type { Choice, Route, Rows } from './routing/route.ts';
import type { Library, Role, Team } from './teams.ts';
import type { Attachment, Entry, Page } from './transcript.ts';
import type { Activity, PermissionMode } from './turns.ts';

export interface Preferences {
  /** Absent follows the system. */
  language?: Language;
  theme: 'system' | 'light' | 'dark';
  notifications: boolean;
  /** Where an agent's program is, when the search does not find the right one. */
  agentPaths: { claude?: string; codex?: string };
  /** The answer to `AgentStatus.ownProvider`. */
  codexProvider?: 'own' | 'default';
  /** The program that opens a file, such as `code`. Absent looks for a usual one. */
  editor?: string;
  /** Reopened at the next start. */
  lastChat?: string;
}

export type ChatStatus = 'idle' | 'working' | 'needs-you';

export interface ChatSummary {
  id: string;
  projectId: string;
  /** Empty until the first message. */
  title: string;
  updatedAt: number;
  archived: boolean;
  status: ChatStatus;
}

export interface ProjectSummary {
  id: string;
  name: string;
  folder: string;
}

export interface AppView {
  version: string;
  /** What this host can do. Without a native picker, the renderer browses with `app.listFolders`. */
  host: { desktop: boolean; canStoreKeys: boolean; homeFolder: string; dataFolder: string };
  preferences: Preferences;
  /** Claude Code, Codex, then the providers. */
  agents: AgentStatus[];
  providers: ProviderView[];
  /** Without `roleModels`, the Agente column shows but cannot be changed. */
  features: { roleModels: boolean };
  profiles: ProfileView[];
  activeProfile?: string;
  projects: ProjectSummary[];
  /** The chats, of any project, that are working or need the user. */
  busyChats: ChatSummary[];
  /** Files in the data folder that cannot be read. They are left as they are. */
  problems: Notice[];
}

/** Documentation or a handover being written. It stays, once ended, until it is dismissed. */
export interface Job {
  kind: 'documentation' | 'handover';
  status: 'running' | 'done' | 'failed' | 'cancelled';
  /** `kept`: the file was already there. */
  files: { path: string; status: 'waiting' | 'writing' | 'written' | 'kept' }[];
  problem?: Notice;
}

export interface ProjectView extends ProjectSummary {
  description: string;
  trusted: boolean;
  team: Team;
  /** The team's roles, in order. */
  roles: Role[];
  library: Library;
  rows: Rows;
  pinnedProfile?: string;
  check?: { command: string; approved: boolean };
  /** Files in `.relevo/` that changed during an agent's turn. They take effect only once the user confirms. */
  heldChanges: { path: string; before?: string; after?: string }[];
  folderMissing: boolean;
  /** Files that cannot be read, each with its field. */
  problems: Notice[];
  job?: Job;
  /** Newest first. */
  chats: ChatSummary[];
}

export interface QueuedMessage {
  id: string;
  text: string;
  attachments: Attachment[];
  role: string;
  isReview?: boolean;
}

/** What the flow is waiting for the user to decide. `revision` goes back with the decision. */
export type Prompt = { revision: number } & (
  | { kind: 'gate'; role: string; next?: string; document?: string }
  /** Stop, a message from the user, a failure or a restart held this role's kickoff. */
  | { kind: 'held'; role: string }
  /** `byCheck`: it is the check command that keeps sending the role's work back. */
  | { kind: 'capped'; role: string; rounds: number; byCheck: boolean }
  | { kind: 'budget'; role: string; spent: number; budget: number }
  /** The project names a check command that the user has not approved. */
  | { kind: 'check'; command: string }
);

export interface ChatView extends ChatSummary {
  /** Set on «Aparte». Without `role` it talks to the model in its own `topBar`. */
  aside?: { parentId: string; role?: string };
  agent: AgentId;
  topBar: Record<AgentId, Choice>;
  mode: PermissionMode;
  /** The flow passes its gates by itself. */
  unattended: boolean;
  /** Tokens per sprint. */
  budget?: number;
  /** The role that the user chose to talk to. Absent is the flow's. */
  talkTo?: string;
  profile?: { name: string; source: ProfileSource };
  /** What each role's next turn will use, in the team's order. */
  routes: Route[];
  /** The same, were each role's row to choose no model and no effort: what «Por defecto» means there. */
  inheritedRoutes: Route[];
  /** The id of the model that last answered for each role. */
  answeredBy: Record<string, string>;
  /** Roles that run on the same model as the role that they check, with another that they could use. */
  sameModelReviews: { role: string; checks: string; alternative?: { agent: AgentId; id: string; name: string } }[];
  /** The running turn's route, else that of the role that the next message goes to. */
  active: Route;
  flow: Flow;
  prompt?: Prompt;
  /** From the first moment of a turn until the flow stops for the user. */
  running?: { startedAt: number; activity?: Activity };
  queue: QueuedMessage[];
  /** Of the active role's session. `used` is absent before its first request. */
  context: { used?: number; window?: ContextWindow };
  totalTokens: number;
  sprintTokens: number;
  /** When the chat will go on by itself, after a usage limit. */
  resumeAt?: number;
  worktree?: { folder: string; branch: string };
  /** Another process, such as `relevo run`, is running this chat. */
  runningElsewhere: boolean;
}

export type ChatEvent =
  /** Always first, and again whenever another process has changed the chat. It replaces everything. */
  | { type: 'snapshot'; chat: ChatView; page: Page; draft: string; attachments: Attachment[] }
  | { type: 'chat'; chat: ChatView }
  /** A new entry, or a new version of one. */
  | { type: 'entry'; entry: Entry }
  /** More text for an open `text` or `thinking` entry. */
  | { type: 'delta'; seq: number; text: string }
  | { type: 'remove'; seq: number }
  /** A message did not get through: it goes back into the composer, before anything typed since. */
  | { type: 'restore'; text: string; attachments: Attachment[] }
  /** A retry has sent a restored message: if the composer still holds exactly this text, it is cleared. */
  | { type: 'resent'; text: string };

export interface DocumentInfo {
  /** Relative to the project, with `/`. */
  path: string;
  /** The sprint's folder. Absent for the project's own documentation and handovers. */
  folder?: string;
  modifiedAt: number;
}

export interface SearchHit {
  chatId: string;
  projectId: string;
  title: string;
  seq: number;
  at: number;
  /** Plain text in pieces. Every second piece, from the second, is a match. */
  snippet: string[];
}

export const USAGE_GROUPS = ['role', 'model', 'sprint', 'turn'] as const;
export type UsageGroup = (typeof USAGE_GROUPS)[number];

export interface UsageRow extends TokenUsage {
  key: string;
  label: string;
  /** Set when the rows are roles or turns. */
  role?: string;
  startedAt: number;
  turns: number;
  milliseconds: number;
  /** Some of `cost` was under a subscription: it is what the API would have charged, not a bill. */
  costIsEquivalent: boolean;
  /** Some of the turns reported no cost. */
  costIsPartial: boolean;
}

export interface FolderReport {
  /** Absolute, with `~` expanded. */
  folder: string;
  exists: boolean;
  empty: boolean;
  isRepository: boolean;
  /** The folder's own agent configuration, which trusting it would switch on. */
  agentConfiguration: string[];
  /** What its `.relevo/` already says. Adopting keeps it. */
  existing?: { name: string; description: string; team: string; agent: AgentId; rows: Rows };
  /** The profile that its repository pins. */
  pin?: Profile;
  /** Set when Relevo already lists this folder. */
  projectId?: string;
  /** The built-in roles and teams, with the folder's own. */
  library: Library;
}
