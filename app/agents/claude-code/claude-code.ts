import { CLAUDE } from '#shared/agents.ts';
import { NoticeError, noticeOf } from '#shared/notices/notice.ts';
import type { Agent, AgentEnvironment } from '../agent.ts';
import { locateProgram } from '../locate.ts';
import { detailOf } from './failures.ts';
import { inspectInstallation, listSkills } from './inspect.ts';
import type { Installation } from './process.ts';
import { openSession } from './session.ts';

interface ClaudeCodeOptions {
  /** The program's path, if the settings name one. */
  configuredPath: () => string | undefined;
  checkout?: string;
}

/** Drives the user's own `claude` through the Agent SDK. */
export function createClaudeCode(environment: AgentEnvironment, options: ClaudeCodeOptions): Agent {
  async function install(): Promise<Installation> {
    const configuredPath = options.configuredPath();
    const program = await locateProgram('claude', { env: environment.env, configuredPath, checkout: options.checkout });
    if (program) return { ...environment, program };
    throw new NoticeError(
      configuredPath ? { code: 'claudeNotAtPath', path: configuredPath } : { code: 'claudeMissing' },
    );
  }

  return {
    id: CLAUDE,
    inspect: () =>
      install().then(inspectInstallation, (error: unknown) => ({
        id: CLAUDE,
        state: 'missing',
        models: [],
        notices: [noticeOf(error)],
      })),
    async skills(workspace) {
      try {
        return await listSkills(await install(), workspace);
      } catch (error) {
        environment.log(`claude: no list of skills: ${detailOf(error)}`);
        return [];
      }
    },
    open: (session) => openSession(install, session),
  };
}
