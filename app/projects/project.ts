import { statSync } from 'node:fs';
import type { AgentId } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Choice, Rows } from '#shared/routing/route.ts';
import type { Job, ProjectView } from '#shared/views.ts';
import { Signal } from '../signal.ts';
import type { Database } from '../storage/database.ts';
import { jsonText } from '../storage/text-files.ts';
import {
  CONFIG_FOLDER,
  PROJECT_FILE,
  ROUTES_FILE,
  differingFiles,
  readConfigFiles,
  writeConfigFile,
  type ConfigFiles,
} from './config-files.ts';
import { parseConfig, type ProjectConfig, type ProjectSettings } from './config.ts';

/** What this user has decided about a project. None of it is in the folder, where a repository could forge it. */
export interface ProjectState {
  trusted: boolean;
  approvedCheck?: string;
  /** The top bar, remembered for new chats. */
  agent?: AgentId;
  topBar: Record<AgentId, Choice>;
  /** `.relevo/` as it was when an agent began to work. It stays in force for as long as the folder differs. */
  guard?: ConfigFiles;
  /** `.relevo/` when it last could be followed. */
  lastSound?: ConfigFiles;
}

/** A project's folder, its `.relevo/` and the user's decisions about it. */
export class Project {
  readonly id: string;
  readonly changed = new Signal();
  folder = '';
  /** From the project file, or as it was last read. */
  name = '';
  state: ProjectState = { trusted: false, topBar: {} };
  config: ProjectConfig = parseConfig({});
  folderMissing = false;
  job?: { view: Job; controller: AbortController };
  readonly #database: Database;
  #onDisk: ConfigFiles = {};
  #inForce: ConfigFiles = {};
  #seen = '';

  constructor(database: Database, id: string) {
    this.#database = database;
    this.id = id;
    this.refresh();
  }

  /** Reads the database and the folder again. It is a few small files, so every turn starts with it. */
  refresh(): void {
    type Row = { folder: string; name: string; state: string };
    const row = this.#database.get<Row>('SELECT folder, name, state FROM projects WHERE id = ?', this.id);
    if (!row) throw new NoticeError({ code: 'projectGone' });
    this.folder = row.folder;
    this.state = JSON.parse(row.state) as ProjectState;
    this.folderMissing = !isFolder(this.folder);
    if (!this.folderMissing) this.#onDisk = readConfigFiles(this.folder);

    // `git clean` or a change of branch can take the files away, and the defaults may name another company's agent.
    const vanished = !(PROJECT_FILE in this.#onDisk) && PROJECT_FILE in (this.state.lastSound ?? {});
    const inForce = this.state.guard ?? (vanished ? this.state.lastSound : undefined) ?? this.#onDisk;
    if (differingFiles(inForce, this.#inForce).length > 0) this.#follow(inForce);
    this.name = this.config.settings.name || row.name;
    if (this.name !== row.name) this.#database.run('UPDATE projects SET name = ? WHERE id = ?', this.name, this.id);

    const seen = JSON.stringify([row, this.folderMissing, this.#onDisk]);
    if (seen === this.#seen) return;
    this.#seen = seen;
    this.changed.emit();
  }

  /** Throws unless a turn can run as the table says. */
  requireUsable(): void {
    this.refresh();
    if (this.folderMissing) throw new NoticeError({ code: 'folderMissing', folder: this.folder });
    if (this.config.blocker) throw new NoticeError(this.config.blocker);
  }

  update(change: Partial<ProjectState>): void {
    this.#database.catchUp();
    this.#database.run(
      'UPDATE projects SET state = ? WHERE id = ?',
      JSON.stringify({ ...this.state, ...change }),
      this.id,
    );
    this.refresh();
  }

  /** The check command, which only a trusted project can have. */
  get check(): ProjectView['check'] {
    const command = this.config.settings.check;
    return command && this.state.trusted ? { command, approved: command === this.state.approvedCheck } : undefined;
  }

  /** Never replaces a file that could not be read: its author's work may be all but right. */
  writeConfig(name: string, text: string | undefined): void {
    this.refresh();
    if (this.folderMissing) throw new NoticeError({ code: 'folderMissing', folder: this.folder });
    const problem = this.config.problems.get(name);
    if (problem && text !== undefined && problem.code !== 'teamUnknown') throw new NoticeError(problem);
    if (name in this.#held()) throw new NoticeError({ code: 'changeHeld', file: `${CONFIG_FOLDER}/${name}` });
    if (!this.state.guard && Object.keys(this.#held()).length > 0) this.guard();
    writeConfigFile(this.folder, name, text);
    if (!this.state.guard) return this.refresh();
    const { [name]: _replaced, ...others } = this.state.guard;
    this.update({ guard: text === undefined ? others : { ...others, [name]: text } });
  }

  changeSettings(change: Partial<ProjectSettings>): void {
    this.refresh();
    this.writeConfig(PROJECT_FILE, jsonText({ ...this.config.settings, name: this.name, ...change }));
  }

  changeRows(change: (rows: Rows) => Rows): void {
    this.refresh();
    this.writeConfig(ROUTES_FILE, jsonText({ roles: change(this.config.rows) }));
  }

  /** From here on, a change to `.relevo/` that is not Relevo's own waits for the user. */
  guard(): void {
    if (!this.state.guard) this.update({ guard: this.#inForce });
  }

  /** Once no agent is working and nothing is held, the folder speaks for itself again. */
  relaxGuard(): void {
    this.refresh();
    if (!this.state.guard || Object.keys(this.#held()).length > 0) return;
    const working = this.#database.get('SELECT 1 FROM chats WHERE project_id = ? AND running = 1', this.id);
    if (!working) this.update({ guard: undefined });
  }

  get heldChanges(): ProjectView['heldChanges'] {
    return Object.entries(this.#held()).map(([name, texts]) => ({ path: `${CONFIG_FOLDER}/${name}`, ...texts }));
  }

  /** Settles the changes as they were last shown. One made since then stays held. */
  settleHeldChanges(accept: boolean): void {
    if (accept) this.update({ guard: this.#onDisk, ...(PROJECT_FILE in this.#onDisk ? {} : { lastSound: undefined }) });
    else for (const [name, { before }] of Object.entries(this.#held())) writeConfigFile(this.folder, name, before);
    this.relaxGuard();
  }

  /** While a file is broken, the team and the table stay as they were, so that no chat's flow is fitted to a default. */
  #follow(files: ConfigFiles): void {
    const config = parseConfig(files);
    const { problems, blocker, sources } = config;
    const { lastSound = {} } = this.state;
    this.#inForce = files;
    this.config = blocker ? { ...parseConfig(lastSound), problems, blocker, sources } : config;
    if (blocker || differingFiles(files, lastSound).length === 0) return;
    this.state = { ...this.state, lastSound: files };
    this.#database.run(
      "UPDATE projects SET state = json_set(state, '$.lastSound', json(?)) WHERE id = ?",
      JSON.stringify(files),
      this.id,
    );
  }

  #held(): Record<string, { before?: string; after?: string }> {
    const names = differingFiles(this.#inForce, this.#onDisk);
    const textIn = (files: ConfigFiles, name: string): string | undefined =>
      typeof files[name] === 'string' ? files[name] : undefined;
    return Object.fromEntries(
      names.map((name) => [name, { before: textIn(this.#inForce, name), after: textIn(this.#onDisk, name) }]),
    );
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
