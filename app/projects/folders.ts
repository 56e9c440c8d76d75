import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { AgentId } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Rows } from '#shared/routing/route.ts';
import type { FolderReport } from '#shared/views.ts';
import { homeFolder } from '../data-folder.ts';
import { initRepository } from '../git/repository.ts';
import type { Services } from '../services.ts';
import { explain } from '../storage/text-files.ts';
import { PROJECT_FILE, readConfigFiles } from './config-files.ts';
import { parseConfig } from './config.ts';
import { realLocation } from './paths.ts';
import { isFolder, type Project } from './project.ts';

/** What can run a program or redirect a request once a folder is trusted. */
const AGENT_CONFIGURATION = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.claude/skills',
  '.claude/agents',
  '.mcp.json',
  '.codex',
  '.agents',
];

/** A folder as a user typed or pasted it, as its one real path. */
export function folderFrom(env: NodeJS.ProcessEnv, typed: string): string {
  const bare = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const path = bare.replace(/^~(?=$|[\\/])/, () => homeFolder(env));
  if (!isAbsolute(path)) throw new NoticeError({ code: 'folderNotAbsolute', folder: typed });
  const folder = realLocation(resolve(path));
  if (existsSync(folder) && !isFolder(folder)) throw new NoticeError({ code: 'notAFolder', folder });
  return folder;
}

export function listFolders(
  env: NodeJS.ProcessEnv,
  typed: string,
): { folder: string; parent?: string; children: string[] } {
  let folder = folderFrom(env, typed || '~');
  while (!isFolder(folder) && dirname(folder) !== folder) folder = dirname(folder);
  const children = namesIn(folder).filter((name) => !name.startsWith('.') && isFolder(join(folder, name)));
  const parent = dirname(folder);
  return {
    folder,
    parent: parent === folder ? undefined : parent,
    children: children.toSorted(new Intl.Collator().compare),
  };
}

export function inspectFolder({ env, projects }: Services, typed: string): FolderReport {
  const folder = folderFrom(env, typed);
  const exists = isFolder(folder);
  const files = exists ? readConfigFiles(folder) : {};
  const { settings, rows, pin, library, blocker } = parseConfig(files);
  if (blocker) throw new NoticeError(blocker);
  return {
    folder,
    exists,
    empty: !exists || namesIn(folder).every((name) => name === '.DS_Store'),
    isRepository: isInRepository(folder),
    agentConfiguration: AGENT_CONFIGURATION.filter((path) => existsSync(join(folder, path))),
    existing: PROJECT_FILE in files ? { ...settings, name: settings.name || basename(folder), rows } : undefined,
    pin,
    projectId: projects.idAt(folder),
    library,
  };
}

export interface NewProject {
  folder: string;
  name?: string;
  description?: string;
  team?: string;
  agent?: AgentId;
  rows?: Rows;
  trusted?: boolean;
  gitInit?: boolean;
}

/** Creates or adopts. A file in `.relevo/` is rewritten only where the request differs from what it says. */
export async function addProject(services: Services, request: NewProject): Promise<Project> {
  const { agents, projects } = services;
  const { folder, existing, library, isRepository, projectId } = inspectFolder(services, request.folder);
  const team = request.team?.trim().toLowerCase() ?? existing?.team;
  const known = library.teams.map(({ id }) => id);
  if (team && !known.includes(team)) throw new NoticeError({ code: 'teamUnknown', team, known });
  if (!request.agent && !existing) await agents.inspect('to-list');
  const keepsAgent = request.agent === undefined || request.agent === existing?.agent;
  const agent = keepsAgent ? (existing?.agent ?? agents.preferred()) : agents.idOf(request.agent ?? '');

  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw explain(error, 'fileUnwritable', folder);
  }
  if (request.gitInit && !isRepository) await initRepository(folder, services.env);

  const name = request.name || (existing?.name ?? basename(folder));
  const project = projectId ? projects.get(projectId) : projects.insert(folder, name);
  try {
    project.refresh();
    if (!existing) project.settleHeldChanges(true);
    const { settings, rows } = project.config;
    const wanted = {
      ...settings,
      name,
      agent,
      team: team ?? settings.team,
      description: request.description ?? settings.description,
    };
    if (!existing || JSON.stringify(wanted) !== JSON.stringify({ ...settings, name: existing.name }))
      project.changeSettings(wanted);
    if (request.rows && JSON.stringify(request.rows) !== JSON.stringify(rows))
      project.changeRows(() => request.rows ?? {});
    project.update({ trusted: request.trusted ?? project.state.trusted, ...(request.agent && { agent: undefined }) });
  } catch (error) {
    if (!projectId) projects.remove(project);
    throw error;
  }
  return project;
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    throw explain(error, 'fileUnreadable', folder);
  }
}
