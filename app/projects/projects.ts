import { randomUUID } from 'node:crypto';
import { NoticeError } from '#shared/notices/notice.ts';
import type { ProjectSummary } from '#shared/views.ts';
import { Signal } from '../signal.ts';
import type { Database } from '../storage/database.ts';
import { Project, type ProjectState } from './project.ts';

/** The list of projects. One is read from its folder only when something asks for it. */
export class Projects {
  readonly changed = new Signal();
  readonly #database: Database;
  readonly #open = new Map<string, Project>();

  constructor(database: Database) {
    this.#database = database;
    database.changedElsewhere.listen(() => {
      for (const project of this.#open.values()) {
        if (this.has(project.id)) project.refresh();
        else this.#forget(project);
      }
      this.changed.emit();
    });
  }

  list(): ProjectSummary[] {
    return this.#database.all<ProjectSummary>('SELECT id, name, folder FROM projects ORDER BY rowid');
  }

  has(id: string): boolean {
    return this.#database.get('SELECT 1 FROM projects WHERE id = ?', id) !== undefined;
  }

  idAt(folder: string): string | undefined {
    return this.#database.get<{ id: string }>('SELECT id FROM projects WHERE folder = ?', folder)?.id;
  }

  get(id: string): Project {
    let project = this.#open.get(id);
    if (project) return project;
    project = new Project(this.#database, id);
    project.changed.listen(() => this.changed.emit());
    this.#open.set(id, project);
    project.relaxGuard();
    return project;
  }

  insert(folder: string, name: string): Project {
    const id = randomUUID();
    const state: ProjectState = { trusted: false, topBar: {} };
    this.#database.run('INSERT INTO projects VALUES (?, ?, ?, ?)', id, folder, name, JSON.stringify(state));
    this.changed.emit();
    return this.get(id);
  }

  /** The new folder may hold anything, so it does not inherit the old one's trust. */
  move(project: Project, folder: string): void {
    if (folder === project.folder) return;
    if (this.idAt(folder)) throw new NoticeError({ code: 'folderAlreadyListed', folder });
    this.#database.run('UPDATE projects SET folder = ? WHERE id = ?', folder, project.id);
    project.update({ trusted: false, guard: undefined, lastSound: undefined });
  }

  remove(project: Project): void {
    this.#database.run('DELETE FROM projects WHERE id = ?', project.id);
    this.#forget(project);
  }

  #forget(project: Project): void {
    project.job?.controller.abort();
    this.#open.delete(project.id);
    project.changed.emit();
  }
}
