import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Selection } from '#shared/contract/procedure.ts';
import { NoticeError, noticeOf } from '#shared/notices/notice.ts';
import { rolesOf, type Team } from '#shared/teams.ts';
import type { Job } from '#shared/views.ts';
import { recentConversation } from '../chat/aside-briefing.ts';
import type { Chat } from '../chat/chat.ts';
import { runErrand, unfenced } from '../chat/errand.ts';
import type { Services } from '../services.ts';
import { explain } from '../storage/text-files.ts';
import { DOCUMENTATION_FOLDER, HANDOVERS_FOLDER, documentsIn, listDocuments } from './documents.ts';
import { confined } from './paths.ts';
import type { Project } from './project.ts';

const DOCUMENTATION = {
  'overview.md': 'an overview: what the project is for, who uses it, its main features, and the terms of its domain',
  'architecture.md':
    'the architecture: its parts and where each lives, how a typical request or action flows through them, what is stored, and the outside services that it depends on',
  'conventions.md':
    'the conventions that the code really follows: naming, layout, error handling, tests and commits, each with a file that shows it',
  'build-and-test.md':
    'how to build and test: what must be installed, and the exact commands that install, run, test and lint, each with the file that defines it',
};

const WRITER = `You document a software project for the AI agents and the people who will work on it.
Read the project with your tools. You cannot write files: answer with the document itself, in Markdown, and with nothing before or after it.
State only what you saw, name the files that show it, and say so where you could not tell. Be brief. Write in the language of the project's own documents.`;

interface Writing {
  path: string;
  request: string;
}

export function generateDocumentation(services: Services, project: Project, selection: Selection): void {
  const writings = Object.entries(DOCUMENTATION).map(([name, subject]) => ({
    path: `${DOCUMENTATION_FOLDER}/${name}`,
    request: `Write ${subject}. What is already in ${DOCUMENTATION_FOLDER}/ can save you reading; do not repeat it.`,
  }));
  startJob(services, project, 'documentation', selection, writings);
}

/** The table keeps every role's row, so a team that comes back has its routes. */
export function changeTeam(services: Services, project: Project, team: Team, handover?: Selection, chat?: Chat): void {
  const apply = (): void => {
    if (services.chats.runningIn(project.id)) throw new NoticeError({ code: 'projectBusy' });
    project.changeSettings({ team: team.id });
  };
  if (!handover) return apply();
  if (services.chats.runningIn(project.id)) throw new NoticeError({ code: 'projectBusy' });

  const { team: leaving, library } = project.config;
  const numbers = documentsIn(project.folder, HANDOVERS_FOLDER).map(({ path }) =>
    Number(/\/(\d+)-/.exec(path)?.[1] ?? 0),
  );
  const number = String(Math.max(0, ...numbers) + 1).padStart(2, '0');
  const arriving = rolesOf(team, library.roles).map(({ name }) => name);
  const request = [
    `The team "${leaving.name}" hands this project over to the team "${team.name}" (${arriving.join(', ')}).`,
    'Write the handover: where the work stands, what is done, what is half done, the decisions taken and why, the open risks, and what to do first.',
    `The documents so far:\n${
      listDocuments(project.folder)
        .map(({ path }) => `- ${path}`)
        .join('\n') || 'none'
    }`,
    chat ? `The end of the current chat:\n${recentConversation(chat, 0).text}` : '',
  ].join('\n\n');
  const path = `${HANDOVERS_FOLDER}/${number}-${leaving.id}-to-${team.id}.md`;
  startJob(services, project, 'handover', handover, [{ path, request }], apply);
}

export function dismissJob(project: Project): void {
  if (project.job?.view.status === 'running') return project.job.controller.abort();
  project.job = undefined;
  project.changed.emit();
}

/** The model only answers and Relevo writes the file, which is how a job can promise to overwrite nothing. */
function startJob(
  services: Services,
  project: Project,
  kind: Job['kind'],
  selection: Selection,
  writings: Writing[],
  finish?: () => void,
): void {
  if (project.job?.view.status === 'running') throw new NoticeError({ code: 'jobRunning' });
  project.requireUsable();
  const controller = new AbortController();
  const job = {
    controller,
    view: { kind, status: 'running', files: writings.map(({ path }) => ({ path, status: 'waiting' })) } as Job,
  };
  const show = (change: Partial<Job>): void => {
    job.view = { ...job.view, ...change };
    project.changed.emit();
  };
  const mark = (index: number, path: string, status: Job['files'][number]['status']): void =>
    show({ files: job.view.files.with(index, { path, status }) });

  async function run(): Promise<void> {
    for (const [index, { path, request }] of writings.entries()) {
      if (existsSync(confined(project.folder, path))) {
        mark(index, path, 'kept');
        continue;
      }
      mark(index, path, 'writing');
      const errand = { name: kind, instructions: WRITER, text: request, selection, signal: controller.signal };
      const text = unfenced(await runErrand(services, project, errand));
      mark(index, path, writeNew(confined(project.folder, path), `${text}\n`) ? 'written' : 'kept');
    }
    finish?.();
  }

  project.job = job;
  show({});
  services.background(
    run().then(
      () => show({ status: 'done' }),
      (error: unknown) => {
        const files = job.view.files.map((file) =>
          file.status === 'writing' ? { ...file, status: 'waiting' as const } : file,
        );
        show(
          controller.signal.aborted
            ? { files, status: 'cancelled' }
            : { files, status: 'failed', problem: noticeOf(error) },
        );
      },
    ),
  );
}

function writeNew(path: string, text: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'EEXIST' && existsSync(path)) return false;
    throw explain(error, 'fileUnwritable', path);
  }
}
