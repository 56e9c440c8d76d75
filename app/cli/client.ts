import { createRouterClient } from '@orpc/server';
import type { Api } from '#shared/contract/contract.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { createCore } from '../core.ts';
import type { Host } from '../host.ts';
import { commandHost } from './host.ts';
import { warn } from './output.ts';

/** Runs a command as a client of a core of its own, and closes that core however the command ends. */
export async function withCore(
  command: (api: Api) => Promise<void>,
  { overrides, quiet }: { overrides?: Host['overrides']; quiet?: boolean } = {},
): Promise<void> {
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', () => {});
  const core = createCore({ ...commandHost(), overrides });
  try {
    const api: Api = createRouterClient(core.router);
    for (const problem of quiet ? [] : (await api.app.get({})).problems) {
      // Going on without a file that was asked for would send the message to some other agent.
      if ('file' in problem && problem.file === overrides?.providersFile) throw new NoticeError(problem);
      warn(problem);
    }
    await command(api);
  } finally {
    await core.close();
  }
}
