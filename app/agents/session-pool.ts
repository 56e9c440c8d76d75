import type { Agent, AgentSession, SessionOptions } from './agent.ts';

/** An idle agent holds about 120 MB, and the one after the third is rarely the next to be needed. */
const IDLE_SESSIONS = 3;
const IDLE_MILLISECONDS = 20 * 60_000;

export interface SessionRequest {
  chatId: string;
  /** Which of the chat's conversations. */
  key: string;
  agent: Agent;
  options: SessionOptions;
}

interface Slot extends SessionRequest {
  session: Promise<AgentSession>;
  busy: boolean;
  expiry?: NodeJS.Timeout;
}

/** Keeps agent processes alive between turns, so that a turn never waits for one to start. */
export class SessionPool {
  /** The least recently used first. */
  readonly #slots = new Map<string, Slot>();
  /** Codex refuses a conversation that another process still has open, so a successor waits for these. */
  readonly #closing = new Map<string, Promise<void>>();
  readonly #mayIdle: (chatId: string) => boolean;

  /** @param mayIdle Whether this process may have an agent open on the chat outside a turn. */
  constructor(mayIdle: (chatId: string) => boolean) {
    this.#mayIdle = mayIdle;
  }

  /** Starts the session if need be, and readies it for the selection and for a role that is `restricted` or not. */
  async warm(request: SessionRequest, restricted: boolean): Promise<void> {
    if (this.#slots.get(nameOf(request))?.busy || !this.#mayIdle(request.chatId)) return;
    const slot = await this.#usableSlot(request, false);
    const session = await slot.session;
    if (slot.busy) return;
    session.prepare(request.options.selection, restricted);
    this.#rest(slot);
  }

  async use<Result>(request: SessionRequest, work: (session: AgentSession) => Promise<Result>): Promise<Result> {
    const slot = await this.#usableSlot(request, true);
    try {
      return await work(await slot.session);
    } finally {
      slot.busy = false;
      this.#rest(slot);
    }
  }

  /** Ends every session, or one chat's, or one of its conversations. */
  async close(chatId?: string, key?: string): Promise<void> {
    for (const slot of this.#slots.values()) {
      if ((chatId ?? slot.chatId) === slot.chatId && (key ?? slot.key) === slot.key) this.#end(slot);
    }
    await Promise.all(this.#closing.values());
  }

  async #usableSlot(request: SessionRequest, busy: boolean): Promise<Slot> {
    const name = nameOf(request);
    for (let found = this.#slots.get(name); found; found = this.#slots.get(name)) {
      const session = await found.session;
      if (this.#slots.get(name) !== found) continue;
      if (
        found.busy ||
        (session.usable && found.agent === request.agent && sameLaunch(found.options, request.options))
      ) {
        found.busy ||= busy;
        return found;
      }
      this.#end(found);
    }
    const session = Promise.resolve(this.#closing.get(name)).then(() => request.agent.open(request.options));
    const slot = { ...request, session, busy };
    this.#slots.set(name, slot);
    return slot;
  }

  #rest(slot: Slot): void {
    const name = nameOf(slot);
    if (this.#slots.get(name) !== slot) return;
    if (!this.#mayIdle(slot.chatId)) return this.#end(slot);
    this.#slots.delete(name);
    this.#slots.set(name, slot);
    clearTimeout(slot.expiry);
    slot.expiry = setTimeout(() => slot.busy || this.#end(slot), IDLE_MILLISECONDS).unref();
    const idle = [...this.#slots.values()].filter(({ busy }) => !busy);
    for (const oldest of idle.slice(0, -IDLE_SESSIONS)) this.#end(oldest);
  }

  #end(slot: Slot): void {
    const name = nameOf(slot);
    clearTimeout(slot.expiry);
    this.#slots.delete(name);
    const closing = slot.session.then((session) => session.close());
    const forget = (): void => {
      if (this.#closing.get(name) === closed) this.#closing.delete(name);
    };
    const closed: Promise<void> = closing.then(forget, forget);
    this.#closing.set(name, closed);
  }
}

function nameOf({ chatId, key }: SessionRequest): string {
  return `${chatId} ${key}`;
}

/** A process reads its folder, its trust, its account and the models that it may use only when it starts. */
function sameLaunch(a: SessionOptions, b: SessionOptions): boolean {
  const launch = ({ cwd, trusted, status }: SessionOptions): string =>
    JSON.stringify([
      [cwd, trusted, status.location, status.version, status.billing, status.ownProvider],
      status.models.filter((model) => model.unavailable).map((model) => model.id),
    ]);
  return launch(a) === launch(b);
}
