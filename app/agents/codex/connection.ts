import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import type { AgentEnvironment } from '../agent.ts';
import { MARK_VARIABLE, startReaper } from '../reaper.ts';
import { CodexError } from './failures.ts';
import type { Calls, Notification, RequestId, ServerRequest } from './protocol.ts';

export interface Listener {
  notification(notification: Notification): void;
  /** Undefined refuses the request. */
  request(request: ServerRequest): Promise<object | undefined>;
}

export interface Connection {
  /** Rejects with a `CodexError`. */
  call<Method extends keyof Calls>(method: Method, params: Calls[Method][0]): Promise<Calls[Method][1]>;
  /** Codex's answer to the handshake. Nothing may be called before it. */
  readonly ready: Promise<Calls['initialize'][1]>;
  /** Settles when the process has ended, with what to report if that was not asked for. */
  readonly ended: Promise<CodexError>;
  /** False at once, while `ended` still waits for its commands. */
  readonly alive: boolean;
  /** The promise's result, unless the process ends first. */
  whileAlive<Result>(promise: Promise<Result>): Promise<Result>;
  /** The end of what the process has logged. */
  readonly stderr: string;
  close(): Promise<void>;
}

interface Message {
  id?: RequestId;
  method?: string;
  result?: unknown;
  error?: { message: string };
}

const STDERR_KEPT = 16_000;
const EXIT_GRACE_MS = 700;
const KILL_GRACE_MS = 300;

/** Starts `codex app-server`, which speaks JSON-RPC with one message a line. `settings` override config.toml. */
export function connect(
  program: string,
  settings: string[],
  { env, home, log }: AgentEnvironment,
  listener?: Listener,
): Connection {
  const reaper = startReaper();
  // The user's settings may keep commands from inheriting the environment, so the mark is set for them too.
  const marked = [...settings, `shell_environment_policy.set.${MARK_VARIABLE}="${reaper.mark}"`];
  const child = execa(program, ['app-server', ...marked.flatMap((setting) => ['-c', setting])], {
    // Never the project: Codex would read that folder's configuration as it starts.
    cwd: home,
    env: { ...env, [MARK_VARIABLE]: reaper.mark },
    extendEnv: false,
    buffer: false,
    reject: false,
    forceKillAfterDelay: KILL_GRACE_MS,
  });
  const pending = new Map<RequestId | undefined, PromiseWithResolvers<unknown>>();
  let lastId = 0;
  let stderr = '';

  const ended = Promise.all([child, reaper.follow(child.nodeChildProcess)]).then(
    ([{ signal, exitCode, originalMessage }]) => {
      const words = signal ? undefined : stderr.trim().split('\n').at(-1);
      const detail = originalMessage || `Codex ended (${signal ?? `exit code ${exitCode}`}). ${words ?? ''}`.trim();
      return new CodexError({ kind: 'crashed', detail });
    },
  );
  let death: CodexError | undefined;
  void ended.then((error) => {
    death = error;
    for (const call of pending.values()) call.reject(error);
  });

  function send(message: object): void {
    if (child.stdin.writable) child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  function call<Method extends keyof Calls>(method: Method, params: Calls[Method][0]): Promise<Calls[Method][1]> {
    if (death) return Promise.reject(death);
    const reply = Promise.withResolvers<unknown>();
    pending.set(++lastId, reply);
    send({ id: lastId, method, params });
    return reply.promise as Promise<Calls[Method][1]>;
  }

  async function answer(request: ServerRequest): Promise<void> {
    const result = await listener?.request(request).catch((error: unknown) => log(`codex: ${String(error)}`));
    const { id, method } = request;
    send(result ? { id, result } : { id, error: { code: -32601, message: `Relevo refused ${method}` } });
  }

  function receive(message: Message): void {
    // Codex numbers its own requests from 0, so an id alone does not make a reply.
    if (message.method && message.id !== undefined) return void answer(message as ServerRequest);
    if (message.method) return listener?.notification(message as Notification);
    const reply = pending.get(message.id);
    pending.delete(message.id);
    if (message.error) reply?.reject(CodexError.fromReply(message.error.message));
    else reply?.resolve(message.result);
  }

  createInterface({ input: child.stdout }).on('line', (line) => {
    try {
      receive(JSON.parse(line) as Message);
    } catch (error) {
      log(`codex: skipped a message: ${String(error)}`);
    }
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + stripVTControlCharacters(text)).slice(-STDERR_KEPT);
  });

  const clientInfo = { name: 'relevo', title: 'Relevo', version: '1' };
  return {
    call,
    ready: call('initialize', { clientInfo, capabilities: { experimentalApi: true } }).then((greeting) => {
      send({ method: 'initialized' });
      return greeting;
    }),
    ended,
    whileAlive: (promise) => Promise.race([promise, ended.then((error) => Promise.reject(error))]),
    get alive() {
      return child.nodeChildProcess.exitCode === null && child.nodeChildProcess.signalCode === null;
    },
    get stderr() {
      return stderr;
    },
    async close() {
      // With its input closed, Codex saves the thread and ends its commands.
      child.stdin.end();
      const timer = setTimeout(() => child.kill(), EXIT_GRACE_MS);
      await ended;
      clearTimeout(timer);
    },
  };
}
