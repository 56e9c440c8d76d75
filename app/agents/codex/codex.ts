import { execa } from 'execa';
import { type AgentStatus, CODEX, type Skill } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { Agent, AgentEnvironment, Workspace } from '../agent.ts';
import { environmentFor, locateProgram } from '../locate.ts';
import { readAccount } from './account.ts';
import { connect, type Connection, type Listener } from './connection.ts';
import { CodexError, failureOfThrown } from './failures.ts';
import { CodexSession } from './session.ts';
import { listSkills } from './skills.ts';
import { type ProviderChoice, providerSettings } from './user-config.ts';
import { trustSetting } from './workspace.ts';

/** The oldest release on which the pinning was checked. An older one would ignore unknown parameters in silence. */
const MINIMUM_VERSION = '0.177.0';
const QUERY_PATIENCE_MS = 20_000;

interface CodexOptions {
  configuredPath: () => string | undefined;
  checkout?: string;
  /** Which provider to use when the user's Codex is set to one of their own. */
  providerChoice: () => ProviderChoice;
}

export function createCodex(environment: AgentEnvironment, options: CodexOptions): Agent {
  const { configuredPath, checkout, providerChoice } = options;
  const { env, home, log } = environment;
  const locate = (): Promise<string | undefined> =>
    locateProgram('codex', { env, configuredPath: configuredPath(), checkout });

  function missing(): Notice {
    const path = configuredPath();
    return path ? { code: 'codexPathWrong', path } : { code: 'codexMissing' };
  }

  async function launch(settings: string[], listener?: Listener, variables?: NodeJS.ProcessEnv): Promise<Connection> {
    const program = await locate();
    if (!program) throw CodexError.fromNotice('crashed', missing());
    return connect(
      program,
      settings,
      { ...environment, env: await environmentFor(program, { ...env, ...variables }) },
      listener,
    );
  }

  /** Asks a process of its own, because a running one never sees a new login. */
  async function query<Result>(settings: string[], ask: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await launch(settings);
    const timer = setTimeout(() => void connection.close(), QUERY_PATIENCE_MS);
    try {
      await connection.ready;
      return await ask(connection);
    } finally {
      clearTimeout(timer);
      await connection.close();
    }
  }

  /** Asked of the command line, which every release has. */
  async function readVersion(program: string): Promise<string | undefined> {
    const run = { cwd: home, env: await environmentFor(program, env), extendEnv: false, reject: false };
    const { stdout } = await execa(program, ['--version'], { ...run, stdin: 'ignore', timeout: QUERY_PATIENCE_MS });
    return /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  }

  async function inspect(): Promise<AgentStatus> {
    const location = await locate();
    if (!location) return { id: CODEX, state: 'missing', models: [], notices: [missing()] };
    const choice = providerChoice();
    let version: string | undefined;
    const status = await query(providerSettings(choice), async (connection) => {
      version = /\/(\d+\.\d+\.\d+)/.exec((await connection.ready).userAgent)?.[1];
      return readAccount(connection, choice);
    }).catch((error: unknown): Omit<AgentStatus, 'id'> => {
      const { notice, detail } = failureOfThrown(error);
      return { state: 'unreachable', models: [], notices: [notice ?? { code: 'codexDidNotStart', detail }] };
    });
    version ??= await readVersion(location);
    const found = { id: CODEX, version, location };
    if (!version || version.localeCompare(MINIMUM_VERSION, 'en', { numeric: true }) >= 0)
      return { ...found, ...status };
    const notices: Notice[] = [{ code: 'codexOutdated', version, minimum: MINIMUM_VERSION }];
    return { ...found, state: 'outdated', models: [], notices };
  }

  async function skills(workspace: Workspace): Promise<Skill[]> {
    try {
      const settings = [...providerSettings(providerChoice()), await trustSetting(workspace)];
      const found = await query(settings, (connection) => listSkills(connection, workspace.cwd));
      return found.map(({ name, description }) => ({ name, description }));
    } catch (error) {
      log(`codex: no skills listed: ${String(error)}`);
      return [];
    }
  }

  return {
    id: CODEX,
    inspect,
    skills,
    open: (session) => new CodexSession({ environment, providerChoice, launch }, session),
  };
}
