import { CHECK_ROLE, handOff, settle } from '#shared/flow.ts';
import { LIMITS } from '#shared/limits.ts';
import { clip, runProgram } from '../agents/run-program.ts';
import type { Services } from '../services.ts';
import type { Chat } from './chat.ts';

const TIMEOUT_MINUTES = 30;
const SHOW_EVERY_MILLISECONDS = 250;
const PACKET_CHARACTERS = 12_000;

/** Runs the project's check command. A failure goes back as rework, and a pass goes into the next role's packet. */
export async function runCheck(services: Services, chat: Chat, command: string, stop: AbortSignal): Promise<void> {
  const { transcript } = chat;
  const entry = transcript.append({ kind: 'check', command, status: 'running', output: '' });
  chat.showInRun({ activity: { kind: 'checking', command } });
  let [soFar, shown] = ['', ''];
  const show = async (): Promise<void> => {
    if (soFar !== shown) transcript.replace({ ...entry, output: (shown = soFar) });
  };
  const showing = setInterval(() => services.background(show()), SHOW_EVERY_MILLISECONDS);
  const { output, exitCode, problem } = await runProgram([command], {
    cwd: chat.workspace.cwd,
    // Test runners watch for changes and never end, unless they think that they are in CI.
    env: { ...services.env, CI: '1', NO_COLOR: '1' },
    shell: true,
    timeout: TIMEOUT_MINUTES * 60_000,
    signal: stop,
    keep: (text) => (soFar = clip(text, LIMITS.toolOutputCharacters)),
  }).finally(() => clearInterval(showing));
  chat.showInRun({ activity: undefined });
  if (stop.aborted) return transcript.replace({ ...entry, output, status: 'interrupted' });

  const passed = exitCode === 0 && !problem;
  const verdict = passed ? 'passed' : `failed (${problem ?? `exit code ${exitCode}`})`;
  const result = `\`${command}\` ${verdict}. Its output:\n${clip(output, PACKET_CHARACTERS)}`;
  services.database.transaction(() => {
    const { flow, project } = chat;
    const author = flow.handoffs.at(-1)?.role;
    const own = project.config.team.steps.findLastIndex(
      ({ role }, index) => role === author && index <= Math.max(flow.step - Number(flow.phase === 'ready'), 0),
    );
    const step = own === -1 ? flow.step : own;
    const rework = { role: CHECK_ROLE, summary: result, outcome: 'rework' } as const;
    transcript.replace({ ...entry, output, status: passed ? 'passed' : 'failed' });
    chat.update({
      uncheckedStep: undefined,
      ...(passed
        ? { checkResult: result, flow: settle(flow) }
        : { flow: handOff({ ...flow, step }, project.config.team, rework) }),
    });
  });
}
