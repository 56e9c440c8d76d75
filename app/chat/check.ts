import { execa } from 'execa';
import { CHECK_ROLE, handOff } from '#shared/flow.ts';
import { LIMITS } from '#shared/limits.ts';
import { guardAgainstOrphan } from '../agents/watchdog.ts';
import type { Services } from '../services.ts';
import type { Chat } from './chat.ts';
import { clip } from './clip.ts';

const TIMEOUT_MINUTES = 30;
const SHOW_EVERY_MILLISECONDS = 250;
const PACKET_CHARACTERS = 12_000;

/** Runs the project's check command. A failure goes back as rework, and a pass goes into the next role's packet. */
export async function runCheck({ env }: Services, chat: Chat, command: string, stop: AbortSignal): Promise<void> {
  const { transcript } = chat;
  const entry = transcript.append({ kind: 'check', command, status: 'running', output: '' });
  chat.showInRun({ activity: { kind: 'checking', command } });
  const { passed, ending, output } = await execute(command, { cwd: chat.workspace.cwd, env }, stop, (soFar) =>
    transcript.replace({ ...entry, output: soFar }),
  );
  chat.showInRun({ activity: undefined });
  transcript.replace({ ...entry, output, status: stop.aborted ? 'interrupted' : passed ? 'passed' : 'failed' });
  if (stop.aborted) return;

  const { flow, state, project } = chat;
  const result = `\`${command}\` ${passed ? 'passed' : `failed (${ending})`}. Its output:\n${clip(output, PACKET_CHARACTERS)}`;
  const step = Math.min(state.uncheckedStep ?? flow.step, flow.step);
  const failed = handOff({ ...flow, step }, project.config.team, {
    role: CHECK_ROLE,
    summary: result,
    outcome: 'rework',
  });
  chat.update({ uncheckedStep: undefined, ...(passed ? { checkResult: result } : { flow: failed }) });
}

async function execute(
  command: string,
  place: { cwd: string; env: NodeJS.ProcessEnv },
  stop: AbortSignal,
  show: (output: string) => void,
): Promise<{ passed: boolean; ending: string; output: string }> {
  const child = execa(command, {
    cwd: place.cwd,
    // Test runners watch for changes and never end, unless they think that they are in CI.
    env: { ...place.env, CI: '1', NO_COLOR: '1' },
    extendEnv: false,
    shell: true,
    stdin: 'ignore',
    all: true,
    buffer: false,
    reject: false,
    detached: process.platform !== 'win32',
  });
  const { pid } = child;
  const releaseGuard = pid ? guardAgainstOrphan(-pid) : undefined;
  const endGroup = (): void => {
    try {
      if (pid && process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
      else child.kill('SIGKILL');
    } catch {
      // The group is already empty.
    }
  };
  const deadline = AbortSignal.timeout(TIMEOUT_MINUTES * 60_000);
  const cancel = AbortSignal.any([stop, deadline]);
  cancel.addEventListener('abort', endGroup);
  // A server that the tests left running would hold the output open for ever.
  child.nodeChildProcess.once('exit', endGroup);

  let head = '';
  let tail = '';
  const half = LIMITS.toolOutputCharacters / 2;
  const output = (): string => (tail.length > half ? `${head}\n[…]\n${tail.slice(-half)}` : head + tail).toWellFormed();
  let shownAt = 0;
  try {
    for await (const text of child.all.setEncoding('utf8') as AsyncIterable<string>) {
      const room = half - head.length;
      head += text.slice(0, room);
      tail = (tail + text.slice(room)).slice(-half - 1);
      if (Date.now() - shownAt < SHOW_EVERY_MILLISECONDS) continue;
      shownAt = Date.now();
      show(output());
    }
    const { exitCode, failed, shortMessage } = await child;
    const ending = deadline.aborted
      ? `stopped after ${TIMEOUT_MINUTES} minutes`
      : exitCode === undefined
        ? String(shortMessage)
        : `exit code ${exitCode}`;
    return { passed: !failed, ending, output: output() };
  } finally {
    endGroup();
    cancel.removeEventListener('abort', endGroup);
    releaseGuard?.();
  }
}
