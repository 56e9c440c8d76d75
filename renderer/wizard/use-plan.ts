import { useState } from 'react';
import { CLAUDE, type AgentId } from '#shared/agents.ts';
import { idFrom } from '#shared/ids.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { withOrchestrator } from '#shared/routing/orchestrator.ts';
import type { RoutingInputs, Rows } from '#shared/routing/route.ts';
import { DEFAULT_TEAM, rolesOf, type Role, type Team } from '#shared/teams.ts';
import type { FolderReport } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useInstalledAgents } from '../models/agent-select.tsx';
import type { Picked } from '../models/selection-picker.tsx';
import { useApp } from '../state/app-store.ts';
import { lastSegment, pathInside } from './paths.ts';

export type Mode = 'create' | 'adopt';

/** Only what the user has said. The rest follows the folder, and so changes with it. */
interface Answers {
  mode: Mode;
  name?: string;
  folder?: string;
  description?: string;
  gitInit?: boolean;
  /** Trust is given to one folder, and never carries over to the next one typed. */
  trustedFolder?: string;
  team?: string;
  agent?: AgentId;
  rows?: Rows;
  documentation?: Picked;
}

/** The project as it would be added now. */
export interface Plan {
  mode: Mode;
  name: string;
  folder: string;
  description: string;
  gitInit: boolean;
  trusted: boolean;
  team?: Team;
  roles: Role[];
  agent: AgentId;
  routing: RoutingInputs;
  documentation?: Picked;
  report?: FolderReport;
  folderProblem?: Notice;
  /** Why this folder cannot be used in this mode. */
  obstacle?: 'listed' | 'not-empty' | 'not-found';
  /** The first step has all that it needs. */
  located: boolean;
  /** The user has said something that closing would lose. */
  begun: boolean;
  answer: (answers: Partial<Answers>) => void;
}

export function usePlan(initialMode: Mode): Plan {
  const [answers, setAnswers] = useState<Answers>({ mode: initialMode });
  const homeFolder = useApp((app) => app.host.homeFolder);
  const agents = useApp((app) => app.agents);
  const activeProfile = useApp((app) => app.profiles.find(({ name }) => name === app.activeProfile));
  const installed = useInstalledAgents();

  const { mode, ...said } = answers;
  const creating = mode === 'create';
  const typedName = answers.name?.trim();
  const folder = answers.folder ?? (creating && typedName ? pathInside(homeFolder, folderName(typedName)) : '');
  const path = folder.trim();
  const inspection = useAnswer(async () => (path ? api.projects.inspectFolder({ folder: path }) : undefined), [path]);
  const report = inspection.value;
  const existing = creating ? undefined : report?.existing;

  const name = answers.name ?? existing?.name ?? (report?.exists && !creating ? lastSegment(report.folder) : '');
  const team = [answers.team, existing?.team, DEFAULT_TEAM]
    .map((id) => report?.library.teams.find((candidate) => candidate.id === id))
    .find(Boolean);
  const firstUsable = installed.find(({ state }) => state === 'ready') ?? installed[0];
  const agent = answers.agent ?? existing?.agent ?? firstUsable?.id ?? CLAUDE;
  const obstacle = report && obstacleIn(report, mode);
  return {
    mode,
    name,
    folder,
    description: answers.description ?? existing?.description ?? '',
    gitInit: !report?.isRepository && (answers.gitInit ?? creating),
    trusted: creating ? obstacle === undefined : report !== undefined && answers.trustedFolder === report.folder,
    team,
    roles: team && report ? rolesOf(team, report.library.roles) : [],
    agent,
    routing: {
      agents,
      rows: answers.rows ?? existing?.rows ?? {},
      profile: report?.pin ?? activeProfile,
      // A pin never moves the orchestrator.
      chat: withOrchestrator({ agent, topBar: {} }, activeProfile?.orchestrator),
    },
    documentation: creating ? undefined : answers.documentation,
    report,
    folderProblem: inspection.problem,
    obstacle,
    located: inspection.current && team !== undefined && obstacle === undefined && name.trim() !== '',
    begun: Object.values(said).some(Boolean),
    answer: (more) => setAnswers((before) => ({ ...before, ...more })),
  };
}

/** A name in a script that an id cannot spell keeps its own letters. */
export function folderName(name: string): string {
  return idFrom(name) || name.trim().replace(/[^\p{L}\p{M}\p{N}]+/gu, '-');
}

function obstacleIn(report: FolderReport, mode: Mode): Plan['obstacle'] {
  if (report.projectId) return 'listed';
  if (mode === 'adopt') return report.exists ? undefined : 'not-found';
  return report.exists && (!report.empty || report.agentConfiguration.length > 0) ? 'not-empty' : undefined;
}
