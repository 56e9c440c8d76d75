import { CLAUDE, CODEX, agentNamed, type AgentId, type AgentStatus, type UsageWindow } from '#shared/agents.ts';
import { NoticeError, noticeOf } from '#shared/notices/notice.ts';
import { Signal } from '../signal.ts';
import type { Database } from '../storage/database.ts';
import type { Licence } from '../storage/licence.ts';
import type { Agent } from './agent.ts';

/** One agent as it is configured now. A new `configuration` means a new agent, to be inspected again. */
export interface AgentSource {
  id: AgentId;
  configuration: string;
  /** Changes when the user signs in or out, as far as that can be told without starting the agent. */
  login?: () => string;
  load: () => Promise<Agent>;
}

interface Known {
  source: AgentSource;
  agent?: Promise<Agent>;
  status: AgentStatus;
  /** The last inspection, which may be an earlier process's. */
  seen?: { at: number; login?: string; here: boolean };
  inspection?: Promise<void>;
}

/** A login in the system's keychain leaves no trace to compare, so even a list is not trusted for ever. */
const MAXIMUM_AGE = { 'to-list': 60 * 60_000, 'to-run': Infinity, 'if-stale': 60_000, always: -1 };

/** Knows which agents there are, and what state, plan and models each has. */
export class AgentRegistry {
  readonly changed = new Signal();
  readonly #database: Database;
  readonly #licence: Licence;
  /** By agent. Only in memory: a refused model is unavailable until the app closes. */
  readonly #refused = new Map<AgentId, Set<string>>();
  #known = new Map<AgentId, Known>();

  constructor(database: Database, licence: Licence) {
    this.#database = database;
    this.#licence = licence;
  }

  /** Returns the agents that are new or were configured otherwise. */
  configure(sources: AgentSource[]): AgentId[] {
    const before = this.#known;
    this.#known = new Map(
      sources.map((source) => {
        const known = before.get(source.id);
        const same = known?.source.configuration === source.configuration;
        return [source.id, same ? known : this.#remembered(source)];
      }),
    );
    this.changed.emit();
    return sources.map(({ id }) => id).filter((id) => before.get(id) !== this.#known.get(id));
  }

  get ids(): AgentId[] {
    return [...this.#known.keys()];
  }

  list(): AgentStatus[] {
    return this.ids.map((id) => this.status(id));
  }

  status(id: AgentId): AgentStatus {
    const status = this.#known.get(id)?.status ?? { id, state: 'missing', models: [], notices: [] };
    const refused = this.#refused.get(id);
    return {
      ...status,
      state: status.state === 'missing' || this.#licence.allows(id) ? status.state : 'unlicensed',
      models: status.models.map((model) => (refused?.has(model.id) ? { ...model, unavailable: true } : model)),
    };
  }

  /** The id of an agent as a user typed it. */
  idOf(typed: string): AgentId {
    const id = agentNamed(typed, this.list());
    if (!this.#known.has(id)) throw new NoticeError({ code: 'unknownAgent', agent: typed, known: this.ids });
    return id;
  }

  /** The first agent that can answer, for a project that names none. */
  preferred(): AgentId {
    const usable = this.list().find(({ state }) => state === 'ready');
    return (
      usable?.id ?? (this.status(CLAUDE).state === 'missing' && this.status(CODEX).state !== 'missing' ? CODEX : CLAUDE)
    );
  }

  async agent(id: AgentId): Promise<Agent> {
    const known = this.#known.get(id);
    if (!known) throw new NoticeError({ code: 'unknownAgent', agent: id, known: this.ids });
    return (known.agent ??= known.source.load());
  }

  /**
   * Inspects those agents that need it.
   *
   * One that is not ready, or whose login has changed, always does. Besides:
   *
   * - `to-list`: what any process saw in the last hour will do. Enough to show routes.
   * - `to-run`: this process must have seen it.
   * - `if-stale`: this process must have seen it in the last minute.
   */
  async inspect(need: 'to-list' | 'to-run' | 'if-stale' | 'always', ids: AgentId[] = this.ids): Promise<void> {
    const inspections = ids.flatMap((id) => {
      const known = this.#known.get(id);
      if (!known) return [];
      const { seen, status, source } = known;
      const isRecent = seen && (seen.here || need === 'to-list') && Date.now() - seen.at <= MAXIMUM_AGE[need];
      if (status.state === 'ready' && isRecent && seen.login === source.login?.()) return [];
      return [(known.inspection ??= this.#inspect(known).finally(() => (known.inspection = undefined)))];
    });
    await Promise.all(inspections);
  }

  needsInspection(id: AgentId): boolean {
    return this.#known.get(id)?.seen?.here !== true;
  }

  /** Resolves once no inspection has a process running. */
  async settled(): Promise<void> {
    await Promise.allSettled([...this.#known.values()].flatMap(({ inspection }) => inspection ?? []));
  }

  markRefused(id: AgentId, model: string): void {
    this.#refused.set(id, new Set(this.#refused.get(id)).add(model));
    this.changed.emit();
  }

  /** A turn failed in a way that says the status is no longer true. */
  doubt(id: AgentId): void {
    const known = this.#known.get(id);
    if (known) known.seen = undefined;
  }

  noteUsageWindows(id: AgentId, windows: UsageWindow[]): void {
    const known = this.#known.get(id);
    if (!known) return;
    const byId = new Map([...(known.status.usageWindows ?? []), ...windows].map((window) => [window.id, window]));
    known.status = { ...known.status, usageWindows: [...byId.values()] };
    this.changed.emit();
  }

  async #inspect(known: Known): Promise<void> {
    const { id, configuration } = known.source;
    const previous = known.status;
    const login = known.source.login?.();
    const found = await this.agent(id).then(
      (agent) => agent.inspect(),
      (error: unknown): AgentStatus => ({ id, state: 'missing', models: [], notices: [noticeOf(error)] }),
    );
    const keepsList = (found.modelsStale ?? found.state === 'unreachable') && previous.models.length > 0;
    known.status = {
      ...found,
      models: keepsList ? previous.models : found.models,
      usageWindows: found.usageWindows ?? (found.billing?.kind === 'subscription' ? previous.usageWindows : undefined),
    };
    const at = Date.now();
    known.seen = { at, login, here: true };
    this.changed.emit();
    const remembered = JSON.stringify({ configuration, at, login, status: known.status });
    this.#database.run('INSERT OR REPLACE INTO known_agents VALUES (?, ?)', id, remembered);
  }

  #remembered(source: AgentSource): Known {
    const { id, configuration } = source;
    const row = this.#database.get<{ status: string }>('SELECT status FROM known_agents WHERE id = ?', id);
    const stored =
      row && (JSON.parse(row.status) as { configuration: string; at: number; login?: string; status: AgentStatus });
    if (stored?.configuration !== configuration)
      return { source, status: { id, state: 'checking', models: [], notices: [] } };
    return { source, status: stored.status, seen: { at: stored.at, login: stored.login, here: false } };
  }
}
