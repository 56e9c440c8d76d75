import { NoticeError } from '#shared/notices/notice.ts';
import type { ProjectView } from '#shared/views.ts';
import { removeProject } from '../chat/lifecycle.ts';
import { CONFIG_FOLDER } from '../projects/config-files.ts';
import { addProject, folderFrom, inspectFolder } from '../projects/folders.ts';
import { changeTeam, dismissJob, generateDocumentation } from '../projects/jobs.ts';
import { isFolder, type Project } from '../projects/project.ts';
import { watchWithin } from '../projects/watch-folder.ts';
import type { Services } from '../services.ts';
import { viewsOf } from '../signal.ts';
import { draftRole, draftTeam } from '../teams/drafting.ts';
import { deleteRole, deleteTeam, exportFile, findTeam, importFile, saveRole, saveTeam } from '../teams/editing.ts';
import { libraryWith } from '../teams/library.ts';
import { usageCsv, usageReport } from '../usage/reports.ts';
import { api, untilEither } from './implement.ts';
import type { Handlers } from './router.ts';

export function projectHandlers(services: Services): Handlers<'projects' | 'teams' | 'usage'> {
  const { projects, chats, database } = services;
  const projectOf = ({ projectId }: { projectId: string }): Project => {
    const project = projects.get(projectId);
    project.refresh();
    return project;
  };

  function projectView(project: Project): ProjectView {
    const { id, name, folder, folderMissing, heldChanges, check, config } = project;
    const { settings, team, roles, library, rows, pin, problems } = config;
    return {
      id,
      name,
      folder,
      folderMissing,
      heldChanges,
      check,
      team,
      roles,
      library,
      rows,
      description: settings.description,
      trusted: project.state.trusted,
      pinnedProfile: pin?.name,
      problems: [...problems.values()],
      job: project.job?.view,
      chats: chats.of(id),
    };
  }

  async function* watchProject(project: Project, until: AbortSignal): AsyncGenerator<ProjectView> {
    // A project that is pointed at another folder needs another watcher.
    while (!until.aborted && projects.has(project.id)) {
      const { folder } = project;
      const moved = new AbortController();
      const ended = AbortSignal.any([until, moved.signal]);
      watchWithin(folder, [CONFIG_FOLDER], ended, services.log).listen(
        () => projects.has(project.id) && project.refresh(),
      );
      try {
        for await (const view of viewsOf([project.changed, chats.changed], () => projectView(project), ended)) {
          if (project.folder !== folder || !projects.has(project.id)) break;
          yield view;
        }
      } finally {
        moved.abort();
      }
    }
  }

  return {
    projects: {
      watch: api.projects.watch.handler(({ input, signal }) =>
        watchProject(projectOf(input), untilEither(services, signal)),
      ),
      get: api.projects.get.handler(({ input }) => projectView(projectOf(input))),
      inspectFolder: api.projects.inspectFolder.handler(({ input }) => inspectFolder(services, input.folder)),
      add: api.projects.add.handler(async ({ input }) => ({ projectId: (await addProject(services, input)).id })),
      update: api.projects.update.handler(({ input }) => {
        const project = projectOf(input);
        const { name, description, check, trusted } = input;
        if (input.folder !== undefined) {
          const folder = folderFrom(services.env, input.folder);
          if (!isFolder(folder)) throw new NoticeError({ code: 'folderMissing', folder });
          projects.move(project, folder);
        }
        const settings = {
          ...(name && { name }),
          ...(description !== undefined && { description }),
          ...(check !== undefined && { check: check || undefined }),
        };
        if (Object.keys(settings).length > 0) project.changeSettings(settings);
        project.update({ ...(trusted !== undefined && { trusted }), ...(check && { approvedCheck: check }) });
      }),
      remove: api.projects.remove.handler(({ input }) => removeProject(services, projectOf(input))),
      settleHeldChanges: api.projects.settleHeldChanges.handler(({ input }) =>
        projects.get(input.projectId).settleHeldChanges(input.accept),
      ),
      generateDocumentation: api.projects.generateDocumentation.handler(({ input }) =>
        generateDocumentation(services, projectOf(input), input.selection),
      ),
      changeTeam: api.projects.changeTeam.handler(({ input }) => {
        const project = projectOf(input);
        changeTeam(
          services,
          project,
          findTeam(project, input.team),
          input.handover,
          input.chatId ? chats.get(input.chatId) : undefined,
        );
      }),
      dismissJob: api.projects.dismissJob.handler(({ input }) => dismissJob(projectOf(input))),
    },
    teams: {
      builtIn: api.teams.builtIn.handler(() => libraryWith()),
      saveRole: api.teams.saveRole.handler(({ input }) => saveRole(projectOf(input), input.role, input.isNew)),
      deleteRole: api.teams.deleteRole.handler(({ input }) => deleteRole(projectOf(input), input.id)),
      saveTeam: api.teams.saveTeam.handler(({ input }) => saveTeam(projectOf(input), input.team, input.isNew)),
      deleteTeam: api.teams.deleteTeam.handler(({ input }) => deleteTeam(projectOf(input), input.id)),
      export: api.teams.export.handler(({ input }) => exportFile(projectOf(input), input.kind, input.id)),
      import: api.teams.import.handler(({ input }) => importFile(projectOf(input), input)),
      draftRole: api.teams.draftRole.handler(({ input, signal }) =>
        draftRole(services, projectOf(input), { ...input, signal }),
      ),
      draftTeam: api.teams.draftTeam.handler(({ input, signal }) =>
        draftTeam(services, projectOf(input), { ...input, signal }),
      ),
    },
    usage: {
      report: api.usage.report.handler(({ input }) => usageReport(database, input, input.groupBy)),
      export: api.usage.export.handler(({ input }) => usageCsv(database, input)),
    },
  };
}
